package grant

import (
	"reflect"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// placement says whether a branch may set a field. The zero value forbids it, so a new field is refused until someone places it.
type placement struct {
	// allowed is true if a branch may set the field. The fields below it have placements of their own.
	allowed bool
	// advice is the way out for a branch that sets a field that is not allowed.
	advice string
	// agreesWithSource, if given, reports whether the spec only repeats what the source says, which is allowed.
	agreesWithSource func(Grant, *v1alpha1.PreviewAppSpec) bool
	// byConverter is true if the converter may set the field although a manifest may not.
	byConverter bool
}

// placements holds the placement of each field of a PreviewApp's spec, by the Go type that has it and its name in a manifest.
type placements map[reflect.Type]map[string]placement

// allow places fields that a branch may set.
func allow(names string) map[string]placement { return allowBeside(names, map[string]placement{}) }

// allowBeside places fields that a branch may set, beside others that have their own placements.
func allowBeside(allowed string, others map[string]placement) map[string]placement {
	for name := range strings.FieldsSeq(allowed) {
		others[name] = placement{allowed: true}
	}
	return others
}

var (
	deadline = placement{advice: "the PreviewSource's spec.lifetimeSeconds sets the deadline"}
	// A value is sealed to a preview's name, so a branch could print one that someone had once sealed for a preview of that name.
	sealed = placement{advice: "a private value belongs in a Secret of the PreviewSource's spec.from.envFrom", byConverter: true}
)

var fields = placements{
	reflect.TypeFor[v1alpha1.PreviewAppSpec](): allowBeside("replicas", map[string]placement{
		"ttlSeconds": deadline, "expiresAt": deadline, "dataFrom": {advice: "the PreviewSource's spec.baseline sets it"},
	}),
	reflect.TypeFor[v1alpha1.AppSpec](): allowBeside("image port rollout generatedSecrets dependencies setup jobs checks components volumes volumeOrigins imageConfigs discovery callsOwnURL hosts sleepAfterSeconds about", map[string]placement{
		"publicPaths": {advice: "only a PreviewSource's spec.template can have them"},
		"access": {
			advice:           "the PreviewSource's spec.from.access sets it",
			agreesWithSource: func(g Grant, spec *v1alpha1.PreviewAppSpec) bool { return spec.Access == g.access },
		},
		"serviceAccountName": {
			advice:           "the PreviewSource's spec.from.serviceAccountName sets it",
			agreesWithSource: func(g Grant, spec *v1alpha1.PreviewAppSpec) bool { return spec.ServiceAccountName == g.serviceAccount },
		},
		"imagePullSecrets": {
			advice: "the PreviewSource's spec.from.imagePullSecrets sets them",
			agreesWithSource: func(g Grant, spec *v1alpha1.PreviewAppSpec) bool {
				return !slices.ContainsFunc(spec.ImagePullSecrets, func(pull v1alpha1.Reference) bool { return !slices.Contains(g.imagePullSecrets, pull) })
			},
		},
	}),
	reflect.TypeFor[v1alpha1.Dependency](): allow("name image port storage rollout"),
	reflect.TypeFor[v1alpha1.Component]():  allow("name image port route rollout"),
	reflect.TypeFor[v1alpha1.Check]():      allow("name image timeoutSeconds"),
	reflect.TypeFor[v1alpha1.Job]():        allow("name image when"),
	reflect.TypeFor[v1alpha1.Container](): allow(
		"command args env envFrom files mounts workingDir architecture resources runAsUser runAsGroup runAsImageUser healthPath healthCommand after"),
	reflect.TypeFor[v1alpha1.Resources]():    allow("requests limits"),
	reflect.TypeFor[v1alpha1.ResourceList](): allow("cpu memory ephemeral-storage"),

	// workload.Validate holds the capabilities and sysctls to the baseline Pod Security level.
	reflect.TypeFor[v1alpha1.Process](): allow(
		"tty stdin init stopSignal stopSeconds readOnlyRoot runAsName groups sysctls capabilities onSuccess healthCheck afterStarted"),
	reflect.TypeFor[v1alpha1.Capabilities](): allow("add drop"),
	reflect.TypeFor[v1alpha1.HealthCheck]():  allow("awaited intervalSeconds timeoutSeconds startPeriodSeconds retries"),
	reflect.TypeFor[v1alpha1.ImageConfig]():  allow("image unread entrypoint cmd shell env user workingDir ports volumes onBuild healthTest healthCheck"),

	reflect.TypeFor[v1alpha1.Naming]():    allow("hostname dnsNames resolvesOnce extraHosts"),
	reflect.TypeFor[v1alpha1.ExtraHost](): allow("name address"),
	reflect.TypeFor[v1alpha1.Port]():      allow("containerPort setEnv appProtocol"),
	reflect.TypeFor[v1alpha1.Network]():   allow("extraPorts anyPort aliases"),
	reflect.TypeFor[v1alpha1.ExtraPort](): allow("containerPort protocol"),
	reflect.TypeFor[v1alpha1.Host]():      allow("name workload port"),
	reflect.TypeFor[v1alpha1.Route]():     allow("path"),

	reflect.TypeFor[v1alpha1.Storage](): allow("mountPath size storageClassName"),
	reflect.TypeFor[v1alpha1.Volume]():  allow("name size storageClassName medium"),
	reflect.TypeFor[v1alpha1.Mount]():   allow("volume mountPath subPath readOnly fill"),
	// An origin can name only a volume of the preview itself.
	reflect.TypeFor[v1alpha1.VolumeOrigin](): allow("volume kind name mounts inferred"),
	reflect.TypeFor[v1alpha1.OriginMount]():  allow("service path readOnly"),

	// Some of these name a ConfigMap or Secret. readsOf finds those, and the source must grant each.
	reflect.TypeFor[v1alpha1.EnvVar]():          allowBeside("name value valueFrom", map[string]placement{"sealed": sealed}),
	reflect.TypeFor[v1alpha1.EnvVarSource]():    allow("secretKeyRef configMapKeyRef fieldRef"),
	reflect.TypeFor[v1alpha1.EnvFromSource]():   allow("prefix configMapRef secretRef"),
	reflect.TypeFor[v1alpha1.ConfigReference](): allow("name optional"),
	reflect.TypeFor[v1alpha1.KeySelector]():     allow("key"),
	reflect.TypeFor[v1alpha1.FieldSelector]():   allow("apiVersion fieldPath"),
	reflect.TypeFor[v1alpha1.Files]():           allow("mountPath configMap secret key entries fromImage copy"),
	reflect.TypeFor[v1alpha1.ImageFiles]():      allow("image path oneFile"),
	reflect.TypeFor[v1alpha1.FileEntry]():       allow("path"),
	reflect.TypeFor[v1alpha1.Content]():         allowBeside("text base64 executable", map[string]placement{"sealed": sealed}),
}

// jsonName is a field's name in a manifest. It is empty for an embedded type, whose fields stand in its place.
func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

// isAPIStruct reports whether a type is a struct of the API. Any other, such as a quantity, is a single value.
func isAPIStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.PkgPath() == reflect.TypeFor[v1alpha1.AppSpec]().PkgPath()
}
