package cli_test

import (
	"context"
	"encoding/json"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/remote/sealer"
	. "neuralops.ca/preview-operator/test/harness"
)

const privateProject = "services: {web: {image: shop:1, ports: [80], environment: [KEY, SHARED=1], volumes: ['./key.pem:/key.pem']}}"

func inPrivateProject() {
	inProject("compose.yaml", privateProject, ".gitignore", ".env\n*.pem\n", ".env", "KEY=hunter2", "key.pem", "hunter3")
}

var _ = Describe("A laptop's value", func() {
	ctx := context.Background()
	write := func(name, content string) { Expect(os.WriteFile(name, []byte(content), 0o600)).To(Succeed()) }
	keyName := func() metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: namespace, Name: v1alpha1.SealingKeyName}
	}
	publicKey := func() map[string]string {
		key := &corev1.ConfigMap{ObjectMeta: keyName()}
		Expect(client.IgnoreNotFound(cluster.Refresh(key))).To(Succeed())
		return key.Data
	}
	opened := func() (values []string) {
		var secrets corev1.SecretList
		Expect(cluster.List(ctx, &secrets, client.InNamespace(namespace), client.HasLabels{v1alpha1.LabelSealed})).To(Succeed())
		for _, secret := range secrets.Items {
			for _, value := range secret.Data {
				values = append(values, string(value))
			}
		}
		return values
	}
	deployment := func() *appsv1.Deployment { return Only[*appsv1.Deployment](cluster.Objects(namespace)) }
	// visible is all that someone who may not read Secrets can see.
	visible := func() string {
		var configMaps corev1.ConfigMapList
		Expect(cluster.List(ctx, &configMaps, client.InNamespace(namespace))).To(Succeed())
		return string(Must(json.Marshal(read("shop")))) + string(Must(json.Marshal(configMaps))) + string(Must(json.Marshal(deployment())))
	}
	BeforeEach(func() {
		startManager()
		inPrivateProject()
		Eventually(publicKey).ShouldNot(BeEmpty())
	})

	It("reaches only a Secret, and rolls the app only when it changes", func() {
		Expect(run("up shop")).To(And(succeedWith("^http"), HaveField("Err", Not(ContainSubstring("hunter")))))
		Expect(opened()).To(ConsistOf("hunter2", "hunter3"))
		Expect(visible()).NotTo(ContainSubstring("hunter"))
		Expect(read("shop").Spec.Env).To(ContainElement(v1alpha1.EnvVar{Name: "SHARED", Value: "1"}))

		first, sealed := deployment(), read("shop").Spec.Env
		Expect(run("up shop")).To(succeedWith("^http"))
		Expect(read("shop").Spec.Env).NotTo(Equal(sealed))
		Expect(deployment().Generation).To(Equal(first.Generation))

		GinkgoT().Setenv("KEY", "hunter4")
		Expect(run("up shop")).To(succeedWith("^http"))
		Expect(deployment().Spec.Template).NotTo(Equal(first.Spec.Template))
		Eventually(opened).Should(ConsistOf("hunter4", "hunter3"))
		Expect(visible()).NotTo(ContainSubstring("hunter"))
	})

	It("runs no job again when it is sealed anew", func() {
		write("compose.yaml", "services: {web: {image: shop:1, ports: [80]}, migrate: {image: shop:1, command: [migrate, $KEY]}}")
		Expect(run("up shop")).To(succeedWith("^http"))
		job := Only[*batchv1.Job](cluster.Objects(namespace))
		Expect(run("up shop")).To(succeedWith("^http"))
		Expect(Only[*batchv1.Job](cluster.Objects(namespace)).UID).To(Equal(job.UID))
	})

	It("comes back when its Secret is deleted, and after a restart", func() {
		Expect(run("up shop")).To(succeedWith("^http"))
		forget := func() {
			Expect(cluster.DeleteAllOf(ctx, &corev1.Secret{}, client.InNamespace(namespace), client.HasLabels{v1alpha1.LabelSealed})).To(Succeed())
		}
		forget()
		Eventually(opened).Should(ConsistOf("hunter2", "hunter3"))
		Expect(run("wait shop")).To(succeedWith("^http"))
		Expect(run("restart shop --yes")).To(HaveField("Code", 0))
		forget()
		Eventually(opened).Should(ConsistOf("hunter2", "hunter3"))
	})

	DescribeTable("is one from a file that Git does not have as it is", func(prepare func()) {
		prepare()
		Expect(run("up shop")).To(succeedWith("^http"))
		Expect(opened()).To(ContainElement("hunter2"))
		Expect(visible()).NotTo(ContainSubstring("hunter"))
	},
		Entry("with no repository", func() { Expect(os.RemoveAll(".git")).To(Succeed()) }),
		Entry("that nobody has added", func() { write(".gitignore", "") }),
		Entry("whose placeholder has been filled in", func() {
			write(".env", "KEY=")
			gitHere("add", "--force", ".env")
			write(".env", "KEY=hunter2")
		}),
		Entry("whose changes Git overlooks", func() {
			gitHere("add", "--force", ".env")
			gitHere("update-index", "--skip-worktree", ".env")
		}),
		Entry("such as a Compose file that it ignores", func() {
			write(".gitignore", "compose.yaml")
			gitHere("rm", "--cached", "compose.yaml")
			write("compose.yaml", strings.Replace(privateProject, "KEY,", "KEY=hunter2,", 1))
		}),
	)

	It("opens for no other preview", func() {
		Expect(run("up shop")).To(succeedWith("^http"))
		copied := Preview(namespace, "copy")
		copied.Spec = read("shop").Spec
		Expect(cluster.Create(ctx, copied)).To(Succeed())
		Expect(run("wait copy")).To(failWith("spec.env[KEY] cannot be opened: it was sealed for another preview"))
		Expect(opened()).To(HaveLen(2))
	})

	It("keeps running when the key is lost, and says how to seal it anew", func() {
		Expect(run("up shop")).To(succeedWith("^http"))
		before, template := publicKey(), deployment().Spec
		Expect(cluster.Delete(ctx, &corev1.Secret{ObjectMeta: keyName()})).To(Succeed())
		Eventually(publicKey).ShouldNot(Equal(before))
		Expect(run("up shop --image shop:2")).To(failWith("sealed with a key that this namespace does not have. Run kubectl preview up shop"))
		Expect(deployment().Spec).To(Equal(template))
		Expect(opened()).To(ConsistOf("hunter2", "hunter3"))
		Expect(run("up shop")).To(succeedWith("^http"))
	})
})

var _ = Describe("A laptop's value", func() {
	It("is not sent where no operator has published a key", func() {
		seal := sealer.For(context.Background(), cluster, client.ObjectKey{Namespace: "default", Name: "shop"})
		Expect(seal([]byte("hunter2"))).Error().To(MatchError(ContainSubstring("namespace default has no ConfigMap preview-sealing-key")))
	})

	It("is named when convert shows it", func() {
		inPrivateProject()
		Expect(run("convert")).To(And(succeedWith("hunter2"), HaveField("Err", ContainSubstring("shows private values as text: /key.pem, KEY."))))
	})
})
