package diagnose

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func failedPull(state *corev1.ContainerStateWaiting) bool {
	return slices.Contains([]string{
		"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "ImageInspectError", "RegistryUnavailable", "SignatureValidationFailed",
	}, state.Reason)
}

// pullCauses replaces a runtime's error, which holds addresses and request IDs, with advice that stays the same.
// The rows for a failure to connect come before that for a refusal, since an error in fetching a token has the words of both.
var pullCauses = []knownCause{
	{[]string{"no match for platform", "no matching manifest"}, "it was not built for the node's architecture. Push one that is"},
	{[]string{"no space left"}, "the node's disk is full. Make the image smaller, or ask an administrator"},
	{[]string{"policy of never"}, "a policy forbids pulling it. Ask an administrator"},
	{[]string{"signature validation", "signaturevalidation", "image rejected"}, "the node does not accept its signature. Sign it as the cluster requires"},
	{[]string{"x509", "http response to https"}, "the node does not trust its registry's certificate, or that has none. Ask an administrator"},
	{[]string{"dial tcp", "no such host", "timeout", "connection refused", "connection reset"}, "the node cannot reach its registry. Check the name and the network"},
	{[]string{"toomanyrequests", "too many requests"}, "the registry is limiting pulls. Sign in with imagePullSecrets, or use a mirror"},
	{[]string{"unauthorized", "denied", "forbidden", "authoriz", "no basic auth"}, "the registry refuses it. Check the name and imagePullSecrets"},
	{[]string{"internal server error", "bad gateway", "unavailable"}, "its registry is failing. It starts by itself once that is back"},
	{[]string{"mediatype", "media type", "schema 1", "unsupported manifest"}, "it is not a container image in a format that the node runs. Build and push it again"},
	{[]string{"not found", "manifest unknown"}, notPushed},
}

const notPushed = "the registry does not have it yet. It starts by itself once pushed"

// quotedName matches an image's name or address. It is removed before matching, since a name may hold a word such as "denied".
var quotedName = regexp.MustCompile(`"[^" ]*"|\S+/\S+`)

// isImageOfBind reports whether the image is one that the plugin makes of a bound folder.
func (o Observation) isImageOfBind() bool {
	return strings.Contains(o.Image, ":files-") && slices.ContainsFunc(o.Files, func(files v1alpha1.Files) bool {
		return files.FromImage != nil && string(files.FromImage.Image) == o.Image
	})
}

func (o Observation) pullFailure(text string) Finding {
	if advice := adviceFor(o.Workload, pullCauses, quotedName.ReplaceAllString(text, "")); advice != "" {
		if advice == notPushed && o.isImageOfBind() {
			advice += ". It holds the files of a large bind, and only kubectl preview build pushes it, from release 0.3.0 on"
		}
		return found(v1alpha1.ReasonWaitingForImage, o.Name, "waiting for image %s: %s.", o.Image, advice)
	}
	// Between tries the kubelet may say only that it is backing off.
	if o.Previous.Reason == v1alpha1.ReasonWaitingForImage {
		return o.Previous
	}
	return found(v1alpha1.ReasonWaitingForImage, o.Name, "waiting for image %s. It starts by itself once it can be pulled.", o.Image)
}
