package manager_test

import (
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/change"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("restarts the last good version of a request whose newest commit is faulty, and follows the commit that mends it", func() {
	push := func(file string) string { return server.Commit(1, fstest.MapFS{"compose.yaml": {Data: []byte(file)}}) }
	const services = "services:\n  web: {build: ., ports: ['80:80'], volumes: ['./uploads:/uploads']}\n"
	prepareSource()
	source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{Images: "shop:{{sha}}"}
	server.Open(change.Change{Branch: "basket"})
	good, preview := push(services), Preview(namespace, "shop-pr-1")
	cluster.Add(forgeSecret, source)
	cluster.Await(preview, HaveField("Spec.Image", BeEquivalentTo("shop:"+good)))
	push("broken: [")
	poll()

	console := actions.Cluster{}
	Expect(console.Connect(cluster.As(cluster.Grant(namespace, "config/console/role.yaml")))).To(Succeed())
	successor := Must(console.Restart(ctx, preview))
	Expect(successor).To(And(HaveField("UID", Not(Equal(preview.UID))), HaveField("Spec", preview.Spec)))
	poll()
	cluster.Await(source, listed(1, HaveField("Preview", preview.Name), HaveField("Message", ContainSubstring("compose.yaml"))))

	mended := push(services)
	poll()
	cluster.Await(preview, HaveField("UID", successor.UID), HaveField("Spec.Image", BeEquivalentTo("shop:"+mended)), HaveField("Spec.Volumes", successor.Spec.Volumes))
})
