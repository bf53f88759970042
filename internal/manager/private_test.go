package manager_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Another app's files and secrets", func() {
	refused := HaveReason(v1alpha1.ReasonNotAllowed, "belongs to another app")

	It("cannot be named by any field, even once they are orphans or labelled usable", func() {
		shop := running(Stack(namespace, "shop", "generatedSecrets: [KEY], files: [{mountPath: /run/secrets/key, text: private}]"))
		files, secret := Only[*corev1.ConfigMap](cluster.Children(shop)), Only[*corev1.Secret](cluster.Children(shop))
		cluster.Edit(secret, func() { secret.Labels[v1alpha1.LabelUsable] = "true" })
		tryEach := func(round string) {
			for i, fields := range []string{
				"files: [{mountPath: /theirs, configMap: " + files.Name + "}]",
				"components: [{name: worker, envFrom: [{configMapRef: {name: " + files.Name + ", optional: true}}]}]",
				"setup: {args: [migrate], env: [{name: A, valueFrom: {configMapKeyRef: {name: " + files.Name + ", key: '0'}}}]}",
				"files: [{mountPath: /theirs, configMap: preview-activity}]",
				"envFrom: [{secretRef: {name: " + secret.Name + "}}]",
			} {
				neighbour := Stack(namespace, fmt.Sprint(round, "-", i), fields)
				cluster.Add(neighbour)
				cluster.Await(neighbour, refused)
				Expect(cluster.Children(neighbour)).To(BeEmpty())
			}
		}
		tryEach("owned")
		deleteLeavingOrphans(shop)
		tryEach("orphaned")
	})

	It("get no new pod of a template that named them before they appeared", func() {
		neighbour := running(Stack(namespace, "neighbour", "envFrom: [{configMapRef: {name: later, optional: true}}]"))
		later := &corev1.ConfigMap{ObjectMeta: Meta(namespace, "later")}
		later.Labels = map[string]string{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy}
		cluster.Add(later)
		cluster.Await(neighbour, refused)
		cluster.Edit(neighbour, func() { neighbour.Spec.Replicas = 2 })
		cluster.Await(neighbour, refused)
		remainAt(1, neighbour, "app")
	})
})
