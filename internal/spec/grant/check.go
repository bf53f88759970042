package grant

import (
	"cmp"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// CheckManifest returns, as a *workload.Mistake, the first field of a branch's manifest that goes beyond the grant.
func (g Grant) CheckManifest(spec *v1alpha1.PreviewAppSpec) error {
	return checker{Grant: g, spec: spec}.check()
}

// CheckConverted does the same for what the converter has made of a branch's Compose files.
func (g Grant) CheckConverted(spec *v1alpha1.AppSpec) error {
	return checker{Grant: g, spec: &v1alpha1.PreviewAppSpec{AppSpec: *spec}, converted: true}.check()
}

type checker struct {
	Grant
	spec      *v1alpha1.PreviewAppSpec
	converted bool
}

func (c checker) check() error {
	return cmp.Or(c.checkValue(reflect.ValueOf(c.spec), field.NewPath("spec")), c.checkReads())
}

// checkValue finds a field at or below a value that is set although a branch may not set it.
func (c checker) checkValue(value reflect.Value, path *field.Path) (err error) {
	switch {
	case value.Kind() == reflect.Pointer && !value.IsNil():
		return c.checkValue(value.Elem(), path)
	case value.Kind() == reflect.Slice:
		for i := 0; i < value.Len() && err == nil; i++ {
			err = c.checkValue(value.Index(i), path.Index(i))
		}
	case value.Kind() == reflect.Map:
		for entry := value.MapRange(); err == nil && entry.Next(); {
			err = c.checkValue(entry.Value(), path.Key(entry.Key().String()))
		}
	case isAPIStruct(value.Type()):
		for i := 0; i < value.NumField() && err == nil; i++ {
			err = c.checkField(value, i, path)
		}
	}
	return err
}

func (c checker) checkField(owner reflect.Value, index int, path *field.Path) error {
	value, name := owner.Field(index), jsonName(owner.Type().Field(index))
	switch placed := fields[owner.Type()][name]; {
	case value.IsZero(), value.Kind() == reflect.Slice && value.Len() == 0:
		return nil
	case name == "":
		return c.checkValue(value, path)
	case placed.allowed:
		return c.checkValue(value, path.Child(name))
	case placed.byConverter && c.converted, placed.agreesWithSource != nil && placed.agreesWithSource(c.Grant, c.spec):
		return nil
	default:
		return &workload.Mistake{Path: path.Child(name), Cause: "a branch may not set this", Advice: "Remove it; " + cmp.Or(placed.advice, "no source can grant it")}
	}
}

// checkReads finds data that the source does not grant. That includes a Secret that it names only for pulling images: no container may see one.
func (c checker) checkReads() error {
	for _, w := range workload.Declarations(&c.spec.AppSpec) {
		for _, read := range readsOf(w.Container, w.Path) {
			if c.mayRead(w.Name, read.data) {
				continue
			}
			mistake := &workload.Mistake{
				Workload: w.Name, Path: read.path, Cause: fmt.Sprintf("a branch may not name %s %s", read.Kind, read.Name),
				Advice: "Remove it, or have it added to the PreviewSource's spec.from.envFrom",
			}
			if c.mayRead(w.Name, data{read.Object, "any key"}) {
				mistake.Cause = fmt.Sprintf("%s may not read all of %s %s", w.Name, read.Kind, read.Name)
				mistake.Advice = "Name single keys, or have it added to the services of that entry in the PreviewSource's spec.from.envFrom"
			}
			return mistake
		}
	}
	return nil
}
