package supports

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
)

// Result is what became of a Step.
type Result struct {
	Step
	// Kind is that of the step's object.
	Kind string
	// Stored is the child as it now is, or nil if there is none. An error does not rule out a child.
	Stored Object
	Err    error
	// NameTaken is true if the child's name belongs to an object that is not the app's.
	NameTaken bool
	// Lost is true if the child has ever lost its data.
	Lost bool
}

// State is how an app's supports stand once they have been written.
type State struct {
	// Addresses holds each workload's cluster IP, by its name.
	Addresses map[string]string
	// Faults holds what is wrong with each workload's supports, by its label.
	Faults map[string]diagnose.Finding
	// Losses has a finding for each volume or generated Secret that has lost its data.
	Losses []diagnose.Finding
	// Missing is true if a support does not exist, unless only a check needs it. A fault alone does not set it: a volume that cannot grow still works.
	Missing bool
	// ServicesOverQuota is true if a Service is missing because a quota has no room for it.
	ServicesOverQuota bool
	// LacksMark is true if a claim or Secret that is to get a snapshot's data is on its way out, or is still an earlier one.
	LacksMark bool

	// claims holds those that exist, by their names.
	claims map[string]*corev1.PersistentVolumeClaim
	// storage holds the claims of dependencies by the workload's name, and volumes the others by their own. A missing claim is nil.
	storage map[string]*corev1.PersistentVolumeClaim
	volumes map[v1alpha1.ShortName]*corev1.PersistentVolumeClaim
}

// Assess sums up the results of a plan.
func Assess(app v1alpha1.App, results []Result) State {
	s := State{
		Addresses: map[string]string{}, Faults: map[string]diagnose.Finding{},
		claims:  map[string]*corev1.PersistentVolumeClaim{},
		storage: map[string]*corev1.PersistentVolumeClaim{}, volumes: map[v1alpha1.ShortName]*corev1.PersistentVolumeClaim{},
	}
	for _, result := range results {
		if result.Action == Delete || result.Action == Withhold {
			continue // Pods need nothing that is being deleted, and a restore holds them by itself.
		}
		s.noteMark(result)
		s.noteFault(result)
		switch want := result.Object.(type) {
		case *corev1.Service:
			s.noteService(result, want)
		case *corev1.PersistentVolumeClaim:
			s.noteClaim(&result)
		}
		if result.Lost {
			s.Losses = append(s.Losses, diagnose.DataLost(app, result.blamed.Name, result.Kind, result.Object.GetName()))
		}
	}
	return s
}

func (s *State) noteFault(result Result) {
	switch w := result.blamed; {
	case result.NameTaken:
		s.Blame(w, diagnose.NameConflict(w.Name, result.Kind, result.Object.GetName()))
	case result.Err != nil:
		s.Blame(w, diagnose.SupportFailure(w, result.Err))
	case result.Stored == nil:
		s.Blame(w, diagnose.Waiting(w.Name))
	}
	s.Missing = s.Missing || result.Stored == nil && !result.blamed.IsCheck()
}

func (s *State) noteService(result Result, want *corev1.Service) {
	var address string
	if stored, exists := result.Stored.(*corev1.Service); exists {
		address = stored.Spec.ClusterIP
	}
	if want.Spec.ClusterIP != corev1.ClusterIPNone {
		s.Addresses[result.blamed.Name] = address
	}
	s.Missing = s.Missing || address == ""
	s.ServicesOverQuota = s.ServicesOverQuota || address == "" && s.Faults[result.blamed.Label()].QuotaFull
}

func (s *State) noteClaim(result *Result) {
	claim, _ := result.Stored.(*corev1.PersistentVolumeClaim)
	if s.claims[result.Object.GetName()] = claim; result.volume != "" {
		s.volumes[result.volume] = claim
	} else {
		s.storage[result.blamed.Name] = claim
	}
	result.Lost = result.Lost || claim != nil && claim.Status.Phase == corev1.ClaimLost
}

// Blame adds a fault to a workload's. The most serious one is kept.
func (s *State) Blame(w workload.Workload, finding diagnose.Finding) {
	if earlier, blamed := s.Faults[w.Label()]; blamed {
		finding = diagnose.Worst(earlier, finding)
	}
	s.Faults[w.Label()] = finding
}

// VolumesCreated gives the time at which each entry of spec.volumes got its claim. One that has none yet counts as made now.
func (s *State) VolumesCreated(now time.Time) map[v1alpha1.ShortName]time.Time {
	created := map[v1alpha1.ShortName]time.Time{}
	for name, claim := range s.volumes {
		if created[name] = now; claim != nil {
			created[name] = claim.CreationTimestamp.Time
		}
	}
	return created
}

// ClaimsOf lists a workload's claims that exist.
func (s *State) ClaimsOf(w workload.Workload) (claims []diagnose.Claim) {
	if claim := s.storage[w.Name]; claim != nil && w.Storage != nil {
		claims = append(claims, diagnose.Claim{PersistentVolumeClaim: claim, Field: w.Field("storage")})
	}
	for _, volume := range w.Volumes {
		if claim := s.volumes[volume.Name]; claim != nil {
			claims = append(claims, diagnose.Claim{PersistentVolumeClaim: claim, Field: "spec.volumes[" + string(volume.Name) + "]"})
		}
	}
	return claims
}
