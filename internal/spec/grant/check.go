package grant

import (
	"cmp"
	"fmt"
	"reflect"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// CheckManifest names the first field of a branch's manifest that goes beyond the grant. The error starts with the field's path.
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
	return cmp.Or(c.checkValue(reflect.ValueOf(c.spec), "spec"), c.checkReads())
}

// checkValue finds a field at or below a value that is set although a branch may not set it.
func (c checker) checkValue(value reflect.Value, path string) (err error) {
	switch {
	case value.Kind() == reflect.Pointer && !value.IsNil():
		return c.checkValue(value.Elem(), path)
	case value.Kind() == reflect.Slice:
		for i := 0; i < value.Len() && err == nil; i++ {
			err = c.checkValue(value.Index(i), fmt.Sprintf("%s[%d]", path, i))
		}
	case value.Kind() == reflect.Map:
		for entry := value.MapRange(); err == nil && entry.Next(); {
			err = c.checkValue(entry.Value(), fmt.Sprintf("%s[%v]", path, entry.Key()))
		}
	case isOurs(value.Type()):
		for i := 0; i < value.NumField() && err == nil; i++ {
			err = c.checkField(value, i, path)
		}
	}
	return err
}

func (c checker) checkField(owner reflect.Value, index int, path string) error {
	value, name := owner.Field(index), nameOf(owner.Type().Field(index))
	switch placed := fields[owner.Type()][name]; {
	case value.IsZero(), value.Kind() == reflect.Slice && value.Len() == 0:
		return nil
	case name == "":
		return c.checkValue(value, path)
	case placed.allowed:
		return c.checkValue(value, path+"."+name)
	case placed.converted && c.converted, placed.repeats != nil && placed.repeats(c.Grant, c.spec):
		return nil
	default:
		return fmt.Errorf("%s.%s: a branch may not set this. Remove it; %s", path, name, cmp.Or(placed.advice, "no source can grant it"))
	}
}

// checkReads finds data that the source does not grant. That includes a Secret that it names only for pulling images: no container may see one.
func (c checker) checkReads() error {
	for _, container := range containersOf(&c.spec.AppSpec) {
		for _, read := range readsOf(container.Container) {
			switch {
			case c.mayRead(container.name, read.data):
			case c.mayRead(container.name, data{read.Object, "any key"}):
				return fmt.Errorf("%s.%s: %s may not read all of %s %s. Name single keys, or have it added to the services of that entry in the PreviewSource's spec.from.envFrom",
					container.path, read.field, container.name, read.Kind, read.Name)
			default:
				return fmt.Errorf("%s.%s: a branch may not name %s %s. Remove it, or have it added to the PreviewSource's spec.from.envFrom",
					container.path, read.field, read.Kind, read.Name)
			}
		}
	}
	return nil
}
