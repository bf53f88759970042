package harness

import (
	"os"
	"runtime"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// ShopImage names a version of test/shop: v1, v2, or broken, whose migration fails.
func (c RealCluster) ShopImage(version string) v1alpha1.Image {
	return v1alpha1.Image(c.Repository + "/shop:" + version)
}

// PushShop pushes every version of test/shop.
func (c RealCluster) PushShop() {
	layer := Must(os.MkdirTemp("", "layer"))
	defer os.RemoveAll(layer)
	Run("env", "GOOS=linux", "CGO_ENABLED=0", "go", "-C", "test/shop", "build", "-o", layer+"/shop", ".")
	for _, version := range []string{"v1", "v2", "broken"} {
		Run("image", "-entrypoint", "/shop", "-user", "1000", "-env", "VERSION="+version, "-push", string(c.ShopImage(version)), "linux/"+runtime.GOARCH+"="+layer)
	}
}
