package doctor

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/client-go/openapi3"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func (e *exam) checkCRDs(context.Context) ([]Finding, error) {
	schemas, err := e.publishedSchemas()
	return judgeCRDs(compareSchemas(schemas), e.Version, e.programs), err
}

// publishedSchemas reads the CRDs' schemas from the API server's OpenAPI document, since any user may read that.
func (e *exam) publishedSchemas() (map[string]*spec.Schema, error) {
	if _, err := e.Discovery.ServerResourcesForGroupVersion(v1alpha1.GroupVersion.String()); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	document, err := openapi3.NewRoot(e.Discovery.OpenAPIV3()).GVSpec(v1alpha1.GroupVersion)
	if err != nil {
		return nil, err
	}
	return document.Components.Schemas, nil
}

func judgeCRDs(diff difference, pluginVersion string, programs []program) []Finding {
	const apply = "Run kubectl apply -f crds.yaml, from the newest release in this cluster. Helm never upgrades CRDs, and an older install puts its own back."
	if slices.Equal(diff.absent, []string{"PreviewSnapshot"}) { // An older install works without it.
		diff.absent, diff.lacking = nil, append([]string{"the kind PreviewSnapshot"}, diff.lacking...)
	}
	switch plugin, installed := releases(pluginVersion, programs); {
	case diff.absent != nil:
		return found(Failed, apply, "The cluster has no CRD for %s.", strings.Join(diff.absent, ", "))
	case diff.lacking != nil && plugin != nil && installed.LessThan(plugin):
		return found(Warning, "Upgrade the install, with its CRDs.", "They are older than this plugin, and lack %s.", firstFew(diff.lacking))
	case diff.lacking != nil && plugin == nil:
		return found(Warning, "Unless the operator is as old, it needs them too. "+apply, "They are older than this plugin, and lack %s.", firstFew(diff.lacking))
	case diff.lacking != nil:
		return found(Failed, apply, "They are older than the operator, so the API server drops %s.", firstFew(diff.lacking))
	case diff.unknown != nil && (plugin == nil || !plugin.LessThan(installed)):
		return found(Warning, "Bring the plugin, and each install in this cluster, to one release.", "They are from a newer release, which has %s.", firstFew(diff.unknown))
	default:
		return ok("All four have every field that this plugin knows.")
	}
}

// difference is how the cluster's CRDs differ from the plugin's Go types.
type difference struct {
	// absent lists the kinds that have no CRD.
	absent []string
	// lacking lists the fields that only the Go types have, and unknown those that only the CRDs have.
	lacking, unknown []string
}

func compareSchemas(schemas map[string]*spec.Schema) (diff difference) {
	for _, kind := range []reflect.Type{
		reflect.TypeFor[v1alpha1.PreviewApp](), reflect.TypeFor[v1alpha1.PreviewSource](), reflect.TypeFor[v1alpha1.WebApp](), reflect.TypeFor[v1alpha1.PreviewSnapshot](),
	} {
		if schema := schemas["ca.neuralops.platform.v1alpha1."+kind.Name()]; schema == nil {
			diff.absent = append(diff.absent, kind.Name())
		} else {
			diff.compare(kind.Name(), kind, *schema)
		}
	}
	return diff
}

func (d *difference) compare(path string, goType reflect.Type, schema spec.Schema) {
	switch {
	case goType.Kind() == reflect.Pointer:
		d.compare(path, goType.Elem(), schema)
	case goType.Kind() == reflect.Slice && schema.Items != nil && schema.Items.Schema != nil:
		d.compare(path, goType.Elem(), *schema.Items.Schema)
	case goType.Kind() == reflect.Struct && len(schema.Properties) > 0:
		left := maps.Clone(schema.Properties)
		d.compareFields(path, goType, left)
		for _, name := range slices.Sorted(maps.Keys(left)) {
			d.unknown = append(d.unknown, path+"."+name)
		}
	}
}

// compareFields removes the properties that it finds a field for.
func (d *difference) compareFields(path string, goType reflect.Type, properties map[string]spec.Schema) {
	for field := range goType.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if property, has := properties[name]; has {
			d.compare(path+"."+name, field.Type, property)
			delete(properties, name)
		} else if name != "" {
			d.lacking = append(d.lacking, path+"."+name)
		} else if field.Anonymous {
			d.compareFields(path, field.Type, properties)
		}
	}
}

func firstFew(names []string) string {
	if len(names) > 3 {
		return strings.Join(names[:3], ", ") + " and more"
	}
	return strings.Join(names, ", ")
}
