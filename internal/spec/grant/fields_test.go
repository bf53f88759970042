package grant

import (
	"reflect"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

func TestGrant(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Grant")
}

// specField is a field at one path of the spec.
type specField struct {
	owner      reflect.Type
	name, path string
	// set gives the field a value in a spec, with all that leads to it.
	set func(spec *v1alpha1.PreviewAppSpec) reflect.Value
}

// enter gives a pointer or a list one element, and returns that.
func enter(value reflect.Value) reflect.Value {
	switch value.Kind() {
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		return enter(value.Elem())
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		return enter(value.Index(0))
	case reflect.Map:
		value.Set(reflect.MakeMap(value.Type()))
		return enter(reflect.New(value.Type().Elem()).Elem())
	default:
		return value
	}
}

// specFields walks the type. It does not look below a field that a branch may not set.
func specFields() (all []specField) {
	var walk func(path string, reach func(*v1alpha1.PreviewAppSpec) reflect.Value)
	walk = func(path string, reach func(*v1alpha1.PreviewAppSpec) reflect.Value) {
		owner := reach(&v1alpha1.PreviewAppSpec{}).Type()
		for i := 0; isAPIStruct(owner) && i < owner.NumField(); i++ {
			name := jsonName(owner.Field(i))
			set := func(spec *v1alpha1.PreviewAppSpec) reflect.Value { return enter(reach(spec).Field(i)) }
			if name == "" {
				walk(path, set)
				continue
			}
			if all = append(all, specField{owner, name, path + "." + name, set}); fields[owner][name].allowed {
				walk(path+"."+name, set)
			}
		}
	}
	walk("spec", func(spec *v1alpha1.PreviewAppSpec) reflect.Value { return reflect.ValueOf(spec).Elem() })
	return all
}

func (f specField) in() (*v1alpha1.PreviewAppSpec, reflect.Type) {
	spec := &v1alpha1.PreviewAppSpec{}
	switch value := f.set(spec); {
	case value.Kind() == reflect.String:
		value.SetString("other")
		return spec, value.Type()
	case value.Kind() == reflect.Bool:
		value.SetBool(true)
	case value.CanInt():
		value.SetInt(1)
	}
	return spec, nil
}

var _ = Describe("The allowlist", func() {
	nothing := OfFiles(&v1alpha1.From{}, &v1alpha1.AppSpec{}, nil)

	It("places every field of the spec, and no other", func() {
		unused := map[string]bool{}
		for owner, placed := range fields {
			for name := range placed {
				unused[owner.Name()+"."+name] = true
			}
		}
		var unplaced []string
		for _, field := range specFields() {
			if delete(unused, field.owner.Name()+"."+field.name); !fields[field.owner][field.name].allowed && fields[field.owner][field.name].advice == "" {
				unplaced = append(unplaced, field.path)
			}
		}
		Expect(unplaced).To(BeEmpty(), "say in fields.go whether a branch may set these")
		Expect(unused).To(BeEmpty())
	})

	It("refuses each field that a branch may not set, wherever it is", func() {
		refused := 0
		for _, field := range specFields() {
			if !fields[field.owner][field.name].allowed {
				spec, _ := field.in()
				Expect(nothing.CheckManifest(spec)).To(MatchError(ContainSubstring(field.name+": a branch may not set this")), field.path)
				refused++
			}
		}
		Expect(refused).To(BeNumerically(">=", 6))
	})

	It("refuses and revokes each field that names an object, wherever it is", func() {
		namesNoData := []string{"aliases", "storageClassName"}
		refused := 0
		for _, field := range specFields() {
			spec, textType := field.in()
			if textType != reflect.TypeFor[v1alpha1.ObjectName]() {
				continue
			}
			if nothing.CheckManifest(spec) == nil {
				Expect(field.name).To(BeElementOf(namesNoData), field.path)
				continue
			}
			nothing.Impose(&spec.AppSpec)
			Expect(workload.References(&spec.AppSpec)).To(BeEmpty(), field.path)
			refused++
		}
		Expect(refused).To(BeNumerically(">=", 30))
	})
})
