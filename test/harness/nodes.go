package harness

import (
	"context"
	"slices"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// SpareKey is the label and the taint of the spare nodes. Only a pod that tolerates it runs there.
	SpareKey = "node.test/spare"
	// DiskClass is the StorageClass whose volumes attach to one spare node at a time, as EBS's do.
	DiskClass = "disks"
)

// Node is a spare node. A spec may do anything to it, since no other spec's pods are there.
type Node struct {
	cluster RealCluster
	Name    string
}

// JoinNodes starts the spare nodes, and undoes whatever an earlier run has left done to them.
func (c RealCluster) JoinNodes() (nodes []Node) {
	Run(Path("hack/cluster"), "join")
	var list corev1.NodeList
	gomega.Expect(c.List(context.Background(), &list, client.HasLabels{SpareKey})).To(gomega.Succeed())
	for _, item := range list.Items {
		node := Node{c, item.Name}
		node.BringBack()
		nodes = append(nodes, node)
	}
	return nodes
}

// LeaveNodes stops the spare nodes.
func (RealCluster) LeaveNodes() { Run(Path("hack/cluster"), "leave") }

func (n Node) object() *corev1.Node { return &corev1.Node{ObjectMeta: Meta("", n.Name)} }

// Cordon keeps new pods off the node.
func (n Node) Cordon() { Run("kubectl", "cordon", n.Name) }

// Drain cordons the node and evicts its pods within their disruption budgets. It returns when they have gone.
func (n Node) Drain() {
	Run("kubectl", "drain", n.Name, "--ignore-daemonsets", "--delete-emptydir-data", "--timeout", "5m")
}

// cutRules drop all that enters or leaves a node, without a word to the sender.
var cutRules = []string{"PREROUTING -t raw -i eth0 -j DROP", "POSTROUTING -t mangle -o eth0 -j DROP"}

// CutOff makes the node unreachable. Its pods go on running, and keep their volumes.
func (n Node) CutOff() {
	for _, rule := range cutRules {
		n.run("iptables --wait --insert " + rule)
	}
}

func (n Node) run(script string) { Run(Path("hack/cluster"), "on", n.Name, "sh", "-c", script) }

// MarkOutOfService tells Kubernetes that the node is dead, so that it deletes the node's pods and detaches their volumes by force.
func (n Node) MarkOutOfService() {
	Run("kubectl", "taint", "node", n.Name, "--overwrite", corev1.TaintNodeOutOfService+"=nodeshutdown:NoExecute")
}

// BringBack undoes all of the above, and returns when the node takes pods again.
func (n Node) BringBack() {
	for _, rule := range cutRules {
		n.run("while iptables --wait --delete " + rule + " 2>/dev/null; do :; done")
	}
	node := n.object()
	n.cluster.Edit(node, func() {
		node.Spec.Unschedulable = false
		node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeOutOfService })
	})
	n.cluster.Await(node, gomega.HaveField("Spec.Taints", gomega.ConsistOf(gomega.HaveField("Key", SpareKey))))
}
