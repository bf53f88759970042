package e2e_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("gives each check one pod, which reaches the preview, and which passes only by ending of itself", asDocker, func() {
	p := newProject("compose.yaml", `
x-box: &box {image: $REGISTRY_OF_STAND_INS/library/busybox:1.37, profiles: [test], x-preview: {check: true}}
x-hang: &hang [sh, -c, 'trap "exit 0" TERM; echo begun; sleep inf & wait']
services:
  web: {image: '`+Image+`', ports: ['80:8080']}
  smoke: {<<: *box, command: [sh, -c, 'wget -qO- http://web:8080/ | grep -q nginx && wget -qO- "$$PREVIEW_URL" | grep -q nginx']}
  slow: {<<: *box, command: *hang, x-preview: {check: true, timeoutSeconds: 5}}
  deleted: {<<: *box, command: *hang}
`)
	p.up()
	checkOf := func(name string) v1alpha1.CheckStatus {
		Expect(cluster.Refresh(p.PreviewApp)).To(Succeed())
		return status.RecordedCheck(p, name)
	}
	verdictOf := func(name string) v1alpha1.CheckStatus {
		GinkgoHelper()
		Eventually(checkOf).WithArguments(name).Should(HaveField("Phase", Satisfy(v1alpha1.CheckPhase.Ended)))
		return checkOf(name)
	}
	Eventually(checkOf).WithArguments("deleted").Should(HaveField("Phase", v1alpha1.CheckRunning))
	cluster.Remove(&p.podsOf("deleted.check")[0])

	Expect(verdictOf("smoke")).To(HaveField("Phase", v1alpha1.CheckPassed))
	Expect(verdictOf("deleted")).To(HaveField("Phase", v1alpha1.CheckFailed))
	Expect(verdictOf("slow")).To(HaveField("Message", ContainSubstring("timeout of 5 seconds")))
	Eventually(p.podsOf).WithArguments("slow.check").Should(ConsistOf(HaveField("Status.ContainerStatuses", ConsistOf(HaveField("State.Terminated", Not(BeNil()))))))
	Expect(Kubectl(p.Namespace, "logs", "job/"+checkOf("slow").Job, "--container", "slow")).To(ContainSubstring("begun"))
	Eventually(p.podsOf).WithArguments("deleted.check").Should(BeEmpty())
	Expect(p.PreviewApp).To(HaveReason(v1alpha1.ReasonAvailable))
})

var _ = It("runs each commit's tests from a folder that a check shares with a workload", asDocker, func() {
	p := newProject("site/tests/run", "exit 0", "compose.yaml", `
services:
  web: {image: '`+Image+`', ports: ['80:8080'], volumes: ['./site/uploads:/uploads']}
  e2e: {image: $REGISTRY_OF_STAND_INS/library/busybox:1.37, command: [sh, /site/tests/run], volumes: ['./site:/site'], x-preview: {check: true}}
`)
	verdict := func() v1alpha1.CheckStatus {
		GinkgoHelper()
		p.up()
		cluster.Await(p.PreviewApp, Satisfy(func(app *v1alpha1.PreviewApp) bool { return status.Checks(app)[0].Phase.Ended() }))
		return status.Checks(p)[0]
	}
	Expect(verdict()).To(HaveField("Phase", v1alpha1.CheckPassed))
	p.change("site/tests/run", "exit 3")
	Expect(verdict()).To(HaveField("Message", "It exited with code 3."))
})
