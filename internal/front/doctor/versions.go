package doctor

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/openapi3"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func (e *exam) checkKubernetes() error {
	server, err := e.Discovery.ServerVersion()
	if err != nil {
		return err
	}
	if parsed, _ := version.ParseGeneric(server.GitVersion); parsed != nil && parsed.LessThan(version.MajorMinor(1, 32)) {
		e.found(Failed, "Upgrade the cluster to 1.32 or later.", "%s is too old for the CRDs' rules.", server.GitVersion)
	} else {
		e.ok("%s", server.GitVersion)
	}
	return nil
}

// releases are the plugin's and the installed one, by its image's tag. Both are nil unless both are known.
func (e *exam) releases() (plugin, installed *version.Version) {
	if e.programs == nil {
		return nil, nil
	}
	image, _ := reference.Parse(e.programs[0].container.Image)
	if tagged, ok := image.(reference.Tagged); ok {
		installed, _ = version.ParseSemantic(tagged.Tag())
	}
	if plugin, _ = version.ParseSemantic(e.Version); plugin == nil || installed == nil {
		return nil, nil
	}
	return plugin, installed
}

func (e *exam) checkVersions(context.Context) error {
	if e.programs == nil {
		return nil
	}
	first := e.programs[0]
	for _, p := range e.programs[1:] {
		if p.container.Image != first.container.Image {
			e.found(Failed, "Give all three one image, by finishing the upgrade.", "The %s runs %s, but the %s runs %s.", first.role, first.container.Image, p.role, p.container.Image)
			return nil
		}
	}
	switch plugin, installed := e.releases(); {
	case plugin != nil && installed.LessThan(plugin):
		e.found(Warning, "Upgrade the install: see docs/install.md.", "The operator is v%s, and ignores what is new in this plugin's v%s.", installed, plugin)
	case plugin != nil && plugin.LessThan(installed):
		e.found(Warning, "Install the plugin of that release.", "The operator is v%s, and this plugin only v%s.", installed, plugin)
	default:
		e.ok("The operator is %s, and this plugin %s.", first.container.Image, e.Version)
	}
	return nil
}

// schemas reads them as the API server publishes them, which any user may.
func (e *exam) schemas() (map[string]*spec.Schema, error) {
	if _, err := e.Discovery.ServerResourcesForGroupVersion(v1alpha1.GroupVersion.String()); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	document, err := openapi3.NewRoot(e.Discovery.OpenAPIV3()).GVSpec(v1alpha1.GroupVersion)
	if err != nil {
		return nil, err
	}
	return document.Components.Schemas, nil
}

func (e *exam) checkCRDs(context.Context) error {
	const apply = "Run kubectl apply -f crds.yaml, from the newest release in this cluster. Helm never upgrades CRDs, and an older install puts its own back."
	schemas, err := e.schemas()
	if err != nil {
		return err
	}
	var absent []string
	var fields difference
	for _, kind := range []reflect.Type{reflect.TypeFor[v1alpha1.PreviewApp](), reflect.TypeFor[v1alpha1.PreviewSource](), reflect.TypeFor[v1alpha1.WebApp]()} {
		if schema := schemas["ca.neuralops.platform.v1alpha1."+kind.Name()]; schema == nil {
			absent = append(absent, kind.Name())
		} else {
			fields.compare(kind.Name(), kind, *schema)
		}
	}
	switch plugin, installed := e.releases(); {
	case absent != nil:
		e.found(Failed, apply, "The cluster has no CRD for %s.", strings.Join(absent, ", "))
	case fields.lacking != nil && plugin != nil && installed.LessThan(plugin):
		e.found(Warning, "Upgrade the install, with its CRDs.", "They are older than this plugin, and lack %s.", some(fields.lacking))
	case fields.lacking != nil && plugin == nil:
		e.found(Warning, "Unless the operator is as old, it needs them too. "+apply, "They are older than this plugin, and lack %s.", some(fields.lacking))
	case fields.lacking != nil:
		e.found(Failed, apply, "They are older than the operator, so the API server drops %s.", some(fields.lacking))
	case fields.unknown != nil && (plugin == nil || !plugin.LessThan(installed)):
		e.found(Warning, "Bring the plugin, and each install in this cluster, to one release.", "They are from a newer release, which has %s.", some(fields.unknown))
	default:
		e.ok("All three have every field that this plugin knows.")
	}
	return nil
}

// difference holds the paths that only the Go types have, and those that only the schemas have.
type difference struct{ lacking, unknown []string }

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

func some(names []string) string {
	if len(names) > 3 {
		return strings.Join(names[:3], ", ") + " and more"
	}
	return strings.Join(names, ", ")
}
