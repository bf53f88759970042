package e2e_test

import (
	"archive/tar"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	registryv1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	operatorsv1alpha1 "github.com/operator-framework/api/pkg/operators/v1alpha1"
	"sigs.k8s.io/yaml"

	. "neuralops.ca/preview-operator/test/harness"
)

// release is the folder that make release has filled. Its images are those that the suite has pushed.
func release() string { return filepath.Join(work, "release") }

const pluginArchive = "kubectl-preview_" + version + "_" + runtime.GOOS + "_" + runtime.GOARCH + ".tar.gz"

func readCSV(folder string) (csv operatorsv1alpha1.ClusterServiceVersion) {
	Expect(yaml.UnmarshalStrict(Must(os.ReadFile(filepath.Join(folder, "bundle/manifests/preview-operator.clusterserviceversion.yaml"))), &csv)).To(Succeed())
	return csv
}

var _ = Describe("OLM", func() {
	It("is asked for one namespace and no cluster permission", func() {
		spec := readCSV(Path(".")).Spec
		Expect(spec.InstallStrategy.StrategySpec.ClusterPermissions).To(BeEmpty())
		Expect(spec.InstallModes).To(HaveEach(Or(HaveField("Supported", false), HaveField("Type", operatorsv1alpha1.InstallModeTypeOwnNamespace))))
	})

	It("passes all six scorecard tests", func() {
		args := []string{"scorecard", "bundle", "--namespace", ownNamespace("scorecard"), "--pod-security", "restricted", "--wait-time", "3m"}
		if os.Getenv("CLUSTER_DRIVER") == "node" {
			args = append(args, "--untar-image", "registry.test/ubi9/ubi:9.4", "--storage-image", "registry.test/ubi9/ubi:9.4")
		}
		report := Run("operator-sdk", args...)
		Expect(strings.Count(report, "State: pass")).To(Equal(6), report)
	})

	It("has a bundle that replaces the last release, with two of each program, of which one may stop first", func() {
		spec := readCSV(release()).Spec
		Expect(spec.Replaces).To(Equal("preview-operator.v" + lastVersion))
		Expect(spec.InstallStrategy.StrategySpec.DeploymentSpecs).To(HaveEach(HaveField("Spec", And(
			HaveField("Replicas", HaveValue(BeEquivalentTo(2))), HaveField("Strategy.RollingUpdate.MaxUnavailable.StrVal", "50%")))))
	})

	It("has images for both architectures, with the labels and files that the Dockerfiles give", func() {
		dist, base := filepath.Join(work, version), cluster.Repository+"/preview-operator"
		arguments := []string{"BUNDLE_DIR=" + dist, "DIST=" + GinkgoT().TempDir(), "BUNDLE_IMG=" + base + "-bundle:engine"}
		cluster.Make(version, append(arguments, "CATALOG_IMG="+base+"-catalog:engine", "CONTAINER_TOOL="+engine(), "bundle-build", "bundle-push", "catalog-build", "catalog-push")...)
		// The node's opm is for one architecture, so any image for two stands in for it.
		cluster.Make(version, append(arguments, "CATALOG_IMG="+base+"-catalog:both", "OPM_IMAGE="+base+"-bundle:v"+version,
			"IMAGE_PLATFORMS=linux/amd64,linux/arm64", "catalog-build", "catalog-push")...)
		for kind, tag := range map[string]string{"bundle": "v" + version, "catalog": "both"} {
			want, wantFiles := inspect(base+"-"+kind+":engine", runtime.GOARCH)
			for _, architecture := range []string{"amd64", "arm64"} {
				got, files := inspect(base+"-"+kind+":"+tag, architecture)
				Expect(got.Architecture).To(Equal(architecture))
				Expect(got.Config).To(And(HaveField("Entrypoint", want.Config.Entrypoint), HaveField("Cmd", want.Config.Cmd)))
				Expect(files).To(And(Not(BeEmpty()), ConsistOf(wantFiles)))
				for key, value := range want.Config.Labels {
					if strings.HasPrefix(key, "operators.") {
						Expect(got.Config.Labels).To(HaveKeyWithValue(key, value))
					}
				}
			}
		}
	})

	It("has a release whose checksums and krew manifest fit its archives", func() {
		sum := fmt.Sprintf("%x", sha256.Sum256(Must(os.ReadFile(filepath.Join(release(), pluginArchive)))))
		Expect(os.ReadFile(filepath.Join(release(), "checksums.txt"))).To(ContainSubstring(sum + "  " + pluginArchive + "\n"))
		Expect(yaml.YAMLToJSON(Must(os.ReadFile(filepath.Join(release(), "preview.yaml"))))).To(And(
			ContainSubstring(`"version":"v`+version+`"`), ContainSubstring(`"bin":"kubectl-preview"`), MatchRegexp(`"sha256":"`+sum+`","uri":"https://\S+/`+pluginArchive)))
	})
})

// inspect returns an image's configuration, and the files of a bundle or else of a catalog in it.
func inspect(reference, architecture string) (*registryv1.ConfigFile, []string) {
	image := Must(remote.Image(Must(name.ParseReference(reference)), remote.WithPlatform(registryv1.Platform{OS: "linux", Architecture: architecture})))
	var files []string
	content := mutate.Extract(image)
	defer content.Close()
	for archive := tar.NewReader(content); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return Must(image.ConfigFile()), files
		}
		if Must(header, err).Typeflag == tar.TypeReg && (strings.Contains(reference, "-bundle:") || strings.HasPrefix(header.Name, "configs/")) {
			files = append(files, header.Name)
		}
	}
}
