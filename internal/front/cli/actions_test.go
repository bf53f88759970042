package cli_test

import (
	"context"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/auth"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("share", func() {
	BeforeEach(startManager)

	It("prints only a link or a token that the annotation opens, until it is revoked", func() {
		up("shop")
		link, token := run("share shop --for 2d"), run("share shop --for 10m --token")
		Expect(link).To(And(succeedWith(`^http://shop\.localhost:8080/\?preview-share=\w+\n$`), HaveField("Err", ContainSubstring("ends with the preview"))))
		shop := read("shop")
		shares := auth.SharesOf(shop, time.Now())
		_, inLink, _ := strings.Cut(strings.TrimSpace(link.Out), "=")
		Expect(shares.End(inLink)).To(BeTemporally("==", shop.Status.ExpiresAt.Time))
		Expect(shares.End(strings.TrimSpace(token.Out))).To(BeTemporally("~", time.Now().Add(10*time.Minute), time.Minute))

		exported := file(run("status shop -o yaml").Out)
		Expect(run("share shop --revoke")).To(succeedWith("2 revoked"))
		Expect(run("up -f", exported)).To(succeedWith("^http"))
		Expect(read("shop").Annotations).NotTo(HaveKey(v1alpha1.AnnotationShares))
	})

	It("refuses what would open nothing", func() {
		expire(up("ended"))
		Expect(run("up -f", file(manifest("hidden", "  access: None\n")))).To(succeedWith(""))
		Expect(run("share ended")).To(failWith("kubectl preview restart ended"))
		Expect(run("share hidden")).To(failWith("access is None"))
		Expect(run("share hidden --revoke --token")).To(failWith("revoke"))
	})
})

var _ = Describe("wait", func() {
	BeforeEach(startManager)

	const commit = "4f2a9c1d7e0b4f2a9c1d7e0b4f2a9c1d7e0b4f2a"
	ask := func(preview *v1alpha1.PreviewApp, sha string) {
		preview.Annotations, preview.Spec.Image = map[string]string{v1alpha1.AnnotationCommit: sha}, v1alpha1.Image("shop:"+sha)
	}

	It("waits for a preview that is yet to come, and past an older commit", func() {
		done, said := later("wait shop-pr-1 --commit " + commit)
		Eventually(said).Should(gbytes.Say("There is no preview shop-pr-1 yet"))
		preview := Preview(namespace, "shop-pr-1")
		ask(preview, "0000000a")
		cluster.Add(preview)
		Eventually(said).Should(gbytes.Say("does not ask for commit 4f2a9c1"))
		cluster.Edit(preview, func() { ask(preview, commit) })
		Eventually(done).Should(Receive(succeedWith(`^http://shop-pr-1\.localhost:8080\n$`)))
		Expect(read("shop-pr-1").Status.RunningCommit).To(Equal(commit))
	})

	It("says what it was waiting for when it gives up", func() {
		up("shop")
		Expect(run("wait shop --timeout 1s --commit 1234567")).To(failWith("gave up after 1s. shop does not ask for commit 1234567"))
	})

	It("does not wait for a misspelt name, a branch or an expired preview", func() {
		expire(up("shop"))
		Expect(run("wait shpo")).To(failWith("Did you mean shop"))
		Expect(run("wait shop --commit main")).To(failWith("SHA"))
		Expect(run("wait shop")).To(failWith("has expired"))
	})
})

var _ = Describe("rerun", func() {
	BeforeEach(startManager)

	It("takes the job that is named, or the only one", func() {
		Expect(run("up -f", file(manifest("shop", "  jobs: [{name: migrate, args: [migrate]}, {name: seed, args: [seed]}]\n")))).To(succeedWith("^http"))
		Expect(run("rerun shop")).To(failWith("has migrate, seed"))
		Expect(run("rerun shop app")).To(failWith(`no job "app"`))
		Expect(run("rerun shop seed")).To(succeedWith("^seed has run again"))
		Expect(read("shop").Status.Reruns).To(And(HaveLen(1), HaveKey("seed")))
		Expect(run("rerun", up("plain").Name)).To(failWith("neither setup nor a job"))
	})
})

var _ = Describe("A preview whose first migration has failed", func() {
	BeforeEach(startManager)

	BeforeEach(func() {
		slow := Stack(namespace, "slow", `generatedSecrets: [KEY], jobs: [{name: migrate, args: [a]}, {name: seed, args: [b], after: [migrate]}]`)
		cluster.Add(slow)
		cluster.Await(slow, HaveReason(v1alpha1.ReasonSettingUp))
		job := Only[*batchv1.Job](cluster.Children(slow))
		job.Status = EndedJob(batchv1.JobFailureTarget, batchv1.JobFailed)
		Expect(cluster.Status().Update(context.Background(), job)).To(Succeed())
		cluster.Await(slow, HaveReason(v1alpha1.ReasonSetupFailed))
	})

	It("says so at once for a later job, and how to run that one again", func() {
		Expect(run("rerun slow seed")).To(failWith("seed cannot run until this is mended: migrate"))
		Expect(run("wait slow")).To(failWith("kubectl preview rerun slow migrate"))
	})

	It("still gives its generated secrets", func() {
		kubeconfig = Kubeconfig(cluster.As(cluster.Grant(namespace, "config/developer/debugger.yaml")), namespace, GinkgoT().TempDir())
		Expect(run("env slow KEY")).To(succeedWith("^[0-9a-f]{64}\n$"))
	})
})

var _ = It("restarts a preview under a quota that is just full, but deletes none under one that is overdrawn", func() {
	startManager()
	const count = "count/previewapps.platform.neuralops.ca"
	first := up("shop")
	quota := &corev1.ResourceQuota{ObjectMeta: Meta(namespace, "few"), Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{count: resource.MustParse("1")}}}
	cluster.Add(quota)
	use := func(used string) {
		quota.Status = corev1.ResourceQuotaStatus{Hard: quota.Spec.Hard, Used: corev1.ResourceList{count: resource.MustParse(used)}}
		Expect(cluster.Status().Update(context.Background(), quota)).To(Succeed())
	}
	use("2")
	Eventually(cluster.Create).WithArguments(context.Background(), Preview(namespace, "more"), client.DryRunAll).Should(MatchError(ContainSubstring("=2")))
	Expect(run("restart shop")).To(failWith("exceeded quota"))
	Expect(read("shop").UID).To(Equal(first.UID))
	use("1")
	Eventually(cluster.Create).WithArguments(context.Background(), Preview(namespace, "more"), client.DryRunAll).ShouldNot(MatchError(ContainSubstring("=2")))
	done, _ := later("restart shop")
	cluster.AwaitGone(first)
	use("0")
	Eventually(done).Should(Receive(succeedWith("^http")))
})

var _ = Describe("env", func() {
	BeforeEach(startManager)

	It("needs the second Role, and gives the values that the kubelet would", func() {
		cluster.Add(&corev1.ConfigMap{ObjectMeta: Meta(namespace, "settings"), Data: map[string]string{"MODE": "test", "B": "shadowed"}})
		Expect(run("up -f", file(manifest("shop", `  generatedSecrets: [KEY]
  envFrom: [{configMapRef: {name: settings}}]
  env: [{name: A, value: "$(MODE)/$(KEY)/$$(KEY)/$(C)"}, {name: B, value: own}, {name: C, value: later}, {name: IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]
`)))).To(succeedWith("^http"))
		Expect(run("env shop KEY")).To(failWith("--role preview-debugger"))
		kubeconfig = Kubeconfig(cluster.As(cluster.Grant(namespace, "config/developer/debugger.yaml")), namespace, GinkgoT().TempDir())
		key := string(Only[*corev1.Secret](cluster.Children(read("shop"))).Data["KEY"])
		Expect(run("env shop KEY")).To(succeedWith("^" + key + "\n$"))
		Expect(run("env shop")).To(And(succeedWith(regexp.QuoteMeta("A=test/"+key+"/$(KEY)/$(C)\nB=own\n")), HaveField("Err", ContainSubstring("IP is left out"))))
		Expect(run("env shop KYE")).To(failWith("it has A, B, C, KEY"))
	})
})

var _ = Describe("list", func() {
	It("selects by label, and spans namespaces for one who may", func() {
		newNamespace()
		shop := Preview(namespace, "shop")
		shop.Labels = map[string]string{"team": "web"}
		cluster.Add(shop, Preview(namespace, "other"))
		Expect(run("list -l team=web")).To(And(succeedWith(`\nshop .*\n$`), Not(succeedWith("other"))))
		Expect(run("list -l", "team in (")).To(failWith("--selector"))
		Expect(run("list -A")).To(failWith("ClusterRole"))
		kubeconfig = Kubeconfig(cluster.Config, "default", GinkgoT().TempDir())
		Expect(run("list -A -l team=web")).To(succeedWith(`^NAMESPACE +NAME .*\n` + namespace + ` +shop .*\n$`))
	})
})

var _ = It("records who created a preview, and not who changes it", func() {
	startManager()
	up("shop")
	kubeconfig = Kubeconfig(cluster.Config, namespace, GinkgoT().TempDir())
	Expect(run("up shop --env C=3")).To(succeedWith("^http"))
	Expect(run("status shop")).To(succeedWith("Created by: +" + namespace + ":preview-developer"))
})

var _ = DescribeTable("A mistyped command", func(line, words string) { Expect(run(line)).To(failWith(words)) },
	Entry(nil, "exec shop ls", "after --"), Entry(nil, "exec -- ls", "name one preview"),
	Entry(nil, "port-forward shop db 5432", "with -c"), Entry(nil, "open", "no pod of preview-console"),
)

var _ = Describe("doctor", func() {
	It("prints each finding with its advice, and fails if one has", func() {
		Expect(run("doctor")).To(And(HaveField("Code", 1), HaveField("Err", ContainSubstring("1 failed")),
			HaveField("Out", MatchRegexp(`(?m)^ok +Kubernetes +v1\.\d+.*\nFAILED +Programs +preview-operator has no pod.*\n +-> Choose its namespace`))))
	})
})
