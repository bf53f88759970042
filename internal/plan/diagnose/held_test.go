package diagnose_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/rollout"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("A workload that waits for a migration", func(migration string, deployment *rollout.Deployment, state, detail string) {
	shop := Stack("ns", "shop", "jobs: [{name: migrate, args: [m]}]")
	evidence := diagnose.Evidence{Wanted: workload.All(shop.AppSpec()), Running: map[string]diagnose.Finding{"migrate.job": {Reason: migration}}}
	evidence.Workloads = []rollout.Workload{{Label: "migrate.job", IsJob: true, Revision: "2"}, {Label: "app", Revision: "2", Deployment: deployment}}
	diagnose.Status(shop, evidence, rollout.Decisions{Steps: map[string]rollout.Step{"app": {Wait: rollout.ForTurn}}}, rollout.Done{})
	entry := status.Workload(shop, "app")
	Expect(entry).To(And(HaveField("Reason", v1alpha1.ReasonRollingOut), HaveField("Detail", detail), HaveField("Message", "app: "+detail)))
	Expect(status.StateOf(entry)).To(Equal(state))
},
	Entry("that runs waits for its turn", v1alpha1.ReasonSettingUp, nil, "RollingOut", "waiting for its turn to roll out."),
	Entry("that has failed says what holds it", v1alpha1.ReasonSetupFailed, nil, "Held", "it does not start, because migrate has failed."),
	Entry("that has failed says what serves", v1alpha1.ReasonSetupFailed, &rollout.Deployment{Revision: "1", Replicas: 1, Available: true},
		"Held", "its previous version still runs. The new one does not start, because migrate has failed."),
)
