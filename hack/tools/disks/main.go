// Command disks is the test cluster's CSI driver. Its volumes attach to one node at a time, as EBS's do.
// Kubernetes' own controller decides when they attach and detach. Each volume is a folder below one that all nodes see.
//
//	disks controller FOLDER
//	disks node FOLDER NODE KUBELET_FOLDER
package main

import (
	"context"
	"log"
	"os"
)

const (
	driverName = "disks.node.test"
	className  = "disks"
	// spareLabel marks the nodes that have the driver.
	spareLabel = "node.test/spare"
)

func main() {
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[0] == "controller":
		log.Fatal(runController(context.Background(), store(args[1])))
	case len(args) == 4 && args[0] == "node":
		log.Fatal(runPlugin(store(args[1]), args[2], args[3]))
	default:
		log.Fatal("usage: disks controller FOLDER | disks node FOLDER NODE KUBELET_FOLDER")
	}
}
