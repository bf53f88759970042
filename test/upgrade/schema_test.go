package upgrade_test

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	. "neuralops.ca/preview-operator/test/harness"
)

type schema = apiextensionsv1.JSONSchemaProps

// looser reports whether a bound is gone or has moved outwards, which for an upper one is direction 1.
func looser[T cmp.Ordered](was, is *T, direction int) bool {
	return is == nil || was != nil && cmp.Compare(*is, *was) != -direction
}

func subset[T any](some, all []T) bool {
	return !slices.ContainsFunc(some, func(one T) bool {
		return !slices.ContainsFunc(all, func(other T) bool { return reflect.DeepEqual(one, other) })
	})
}

// restated maps old rules to ones that say the same at a lower estimated cost.
var restated = map[string]string{
	"type(self) != int || self >= 0":                                             "type(self) in [string] || self >= 0",
	"type(self) == int ? self >= 0 : !self.endsWith('B') && !self.endsWith('b')": "type(self) in [int] ? self >= 0 : !self.endsWith('B') && !self.endsWith('b')",
}

// widened maps old patterns to ones that match all that they did.
var widened = map[string]string{`^[-._a-zA-Z][-._a-zA-Z0-9]*$`: `^[ -<>-~]+$`}

var guard = regexp.MustCompile(`^(!?)has\(self\.(\w+)\)( \|\| [^?]*)?$`)

// admitsOld reports whether a rule plainly holds for all that the old schema admitted: it is an old rule, perhaps
// with more alternatives, or its first alternative is the absence of a new field or the presence of a required one.
func admitsOld(was schema, rule apiextensionsv1.ValidationRule) bool {
	if match := guard.FindStringSubmatch(rule.Rule); match != nil {
		negated, field := match[1] != "", match[2]
		if _, old := was.Properties[field]; negated && !old || !negated && slices.Contains(was.Required, field) {
			return true
		}
	}
	return slices.ContainsFunc(was.XValidations, func(old apiextensionsv1.ValidationRule) bool {
		more, extends := strings.CutPrefix(rule.Rule, cmp.Or(restated[old.Rule], old.Rule))
		return extends && (more == "" || strings.HasPrefix(more, " || ") && !strings.Contains(more, "?"))
	})
}

// breaks lists what a schema has lost or tightened. It cannot tell whether a new pattern refuses
// an old object, so it allows none on a field that was there.
func breaks(at string, was, is schema) (found []string) {
	for what, holds := range map[string]bool{
		"a tighter bound": looser(was.Maximum, is.Maximum, 1) && looser(was.Minimum, is.Minimum, -1) && looser(was.MaxLength, is.MaxLength, 1) &&
			looser(was.MinLength, is.MinLength, -1) && looser(was.MaxItems, is.MaxItems, 1) && looser(was.MinItems, is.MinItems, -1),
		"a new required field": subset(is.Required, was.Required),
		"a new rule":           !slices.ContainsFunc(is.XValidations, func(rule apiextensionsv1.ValidationRule) bool { return !admitsOld(was, rule) }),
		"a lost value":         is.Enum == nil || was.Enum != nil && subset(was.Enum, is.Enum),
		"a new pattern":        is.Pattern == "" || is.Pattern == was.Pattern || is.Pattern == widened[was.Pattern],
	} {
		if !holds {
			found = append(found, at+" has "+what)
		}
	}
	for name, property := range was.Properties {
		if kept, exists := is.Properties[name]; exists {
			found = append(found, breaks(at+"."+name, property, kept)...)
		} else {
			found = append(found, at+"."+name+" is gone")
		}
	}
	if was.Items != nil && is.Items != nil {
		found = append(found, breaks(at+"[]", *was.Items.Schema, *is.Items.Schema)...)
	}
	// All that has not been looked at above must stay as it was: the type, the default, the kind of list and the rest.
	for _, s := range []*schema{&was, &is} {
		s.Maximum, s.Minimum, s.MaxLength, s.MinLength, s.MaxItems, s.MinItems = nil, nil, nil, nil, nil, nil
		s.Description, s.Pattern, s.Required, s.XValidations, s.Enum, s.Properties, s.Items = "", "", nil, nil, nil, nil, nil
	}
	if !reflect.DeepEqual(was, is) {
		found = append(found, at+" has another type or default")
	}
	return found
}

func readCRD(file string) *apiextensionsv1.CustomResourceDefinition {
	return Only[*apiextensionsv1.CustomResourceDefinition](Decode(Must(os.ReadFile(file))))
}

var _ = DescribeTable("The CRDs have lost and tightened nothing", func(folder string) {
	files := Must(filepath.Glob(filepath.Join(folder, "crds/*.yaml")))
	Expect(files).NotTo(BeEmpty())
	for _, file := range files {
		was, is := readCRD(file).Spec, readCRD(Path("config/crd/bases/"+filepath.Base(file))).Spec
		Expect(is).To(And(HaveField("Names", was.Names), HaveField("Scope", was.Scope), HaveField("Versions", HaveLen(1))))
		old := was.Versions[0]
		Expect(is.Versions[0]).To(And(HaveField("Name", old.Name), HaveField("Served", true), HaveField("Subresources", old.Subresources),
			HaveField("AdditionalPrinterColumns", ContainElements(old.AdditionalPrinterColumns))))
		Expect(breaks(was.Names.Kind, *old.Schema.OpenAPIV3Schema, *is.Versions[0].Schema.OpenAPIV3Schema)).To(BeEmpty())
	}
}, releases())

var _ = DescribeTable("That check", func(changed, want string) {
	read := func(text string) (s schema) {
		Expect(yaml.UnmarshalStrict([]byte("{properties: {a: {items: {"+text+"}}}}"), &s)).To(Succeed())
		return s
	}
	const was = "type: object, properties: {b: {}}, maximum: 5, enum: [1, 2]"
	Expect(strings.Join(breaks("", read(was), read(changed)), "")).To(Equal(want))
},
	Entry("allows growth", "type: object, properties: {b: {}, c: {}}, maximum: 6, enum: [1, 2, 3]", ""),
	Entry("sees a lost field", "type: object", ".a[].b is gone"),
	Entry("sees a lower bound", "type: object, properties: {b: {}}, maximum: 4", ".a[] has a tighter bound"),
	Entry("sees a new bound", "type: object, properties: {b: {}}, minimum: 0", ".a[] has a tighter bound"),
	Entry("sees a lost value", "type: object, properties: {b: {}}, enum: [1]", ".a[] has a lost value"),
	Entry("sees a required field", "type: object, properties: {b: {}}, required: [b]", ".a[] has a new required field"),
	Entry("sees a rule", "type: object, properties: {b: {}}, x-kubernetes-validations: [{rule: 'false'}]", ".a[] has a new rule"),
	Entry("allows a rule on a new field", "type: object, properties: {b: {}, c: {}}, x-kubernetes-validations: [{rule: '!has(self.c) || has(self.b)'}]", ""),
	Entry("sees one on an old field", "type: object, properties: {b: {}, c: {}}, x-kubernetes-validations: [{rule: '!has(self.b) || has(self.c)'}]", ".a[] has a new rule"),
	Entry("sees one that needs a field that was optional", "type: object, properties: {b: {}, c: {}}, x-kubernetes-validations: [{rule: 'has(self.b) || has(self.c)'}]", ".a[] has a new rule"),
	Entry("sees a default", "type: object, properties: {b: {default: 1}}", ".a[].b has another type or default"),
)
