package cli

import (
	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// noteChangedSeeds tells of seed scripts that differ from those with which a preview's database has filled itself.
func (s *session) noteChangedSeeds(p *project, old *v1alpha1.PreviewApp) {
	next := p.Spec.DeepCopy()
	workload.KeepVolumes(next, old.AppSpec())
	restart := "kubectl preview restart " + old.Name
	if old.Spec.DataFrom != nil {
		restart += " --empty"
	}
	for _, name := range workload.ChangedSeeds(next, old.AppSpec()) {
		s.say("note: the seed scripts of %s have changed, and a database runs them only when it is empty. That takes %s, which erases the data.", name, restart)
	}
}
