// Package sequences_test pushes random sequences of commits through the converter and the manager, since most ways
// to lose data need two. Some commits crash, lack their images, or reach a preview that is asleep.
// A real API server holds the objects, and a stand-in node makes pods that are slow to stop.
package sequences_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
	"neuralops.ca/preview-operator/test/commits"
	. "neuralops.ca/preview-operator/test/harness"
)

var (
	sequences = flag.Int("sequences", 24, "how many previews get a sequence of commits")
	ctx       = context.Background()
)

const (
	mostCommits = 6
	// together is how many previews change at once.
	together = 8
	patience = 90 * time.Second
)

func TestSequences(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Sequences")
}

// story is one preview on its way through its commits.
type story struct {
	preview *v1alpha1.PreviewApp
	commits []commits.Commit
	// pushed counts the commits so far, and told has them as text.
	pushed int
	told   []string
	// since is when the last was pushed. The next comes after so many steps, or if that is zero once this one has settled.
	since time.Time
	steps int
	// crashing is the workload that crashes in the last commit, if any.
	crashing string
	// unpushed holds the commits whose built images are missing.
	unpushed map[string]bool
	// served holds the IDs of the services that ran when the last commit that settled was Ready.
	served []string
	// isLeft is true while nobody visits the preview.
	isLeft bool
	// expected holds the workloads of the commits since the last one that settled, each with the ID of its service.
	expected []string
	// started holds the revisions that have had a pod, and places where each mount's data is.
	started map[string]bool
	places  map[string]string
}

func (s *story) String() string {
	return strings.Join(s.told, "\n") + "\n" + string(Must(yaml.Marshal(s.preview.Status)))
}

func (s *story) push(n *node) {
	commit := s.commits[s.pushed]
	spec := Must(commit.Spec(s.preview.AppSpec()))
	if s.crashing = ""; s.pushed > 0 && n.oneIn(4) {
		s.crashing = commit.Services[n.random.IntN(len(commit.Services))].Workload(spec).Label()
		container := containerOf(spec, s.crashing)
		container.Env = append(container.Env, v1alpha1.EnvVar{Name: crashVariable, Value: commit.SHA})
	}
	s.unpushed[commit.SHA] = s.pushed > 0 && n.oneIn(3) && slices.ContainsFunc(commit.Services, func(service commits.Service) bool { return service.Built })
	if s.steps = 0; s.pushed > 0 && s.pushed < len(s.commits)-1 && n.oneIn(4) {
		s.steps = 1 + n.random.IntN(20)
	}
	for _, service := range commit.Services {
		s.expected = append(s.expected, fmt.Sprint(service.Workload(spec).Label(), " ", service.ID))
	}
	s.told = append(s.told, fmt.Sprintf("%s# crashing: %q, images missing: %t, asleep: %t, next after %d steps", commit, s.crashing, s.unpushed[commit.SHA], s.isLeft, s.steps))
	spec.SleepAfterSeconds = new(int32(idleTime.Seconds()))
	set := func() {
		s.preview.Spec.AppSpec = *spec
		metav1.SetMetaDataAnnotation(&s.preview.ObjectMeta, v1alpha1.AnnotationCommit, commit.SHA)
	}
	if s.pushed, s.since = s.pushed+1, time.Now(); s.pushed == 1 {
		set()
		s.markVisit()
		n.Add(s.preview)
	} else {
		n.Edit(s.preview, set)
	}
}

func containerOf(spec *v1alpha1.AppSpec, label string) *v1alpha1.Container {
	for i, d := range spec.Dependencies {
		if string(d.Name) == label {
			return &spec.Dependencies[i].Container
		}
	}
	for i, c := range spec.Components {
		if string(c.Name) == label {
			return &spec.Components[i].Container
		}
	}
	for i, j := range spec.Jobs {
		if string(j.Name)+v1alpha1.JobSuffix == label {
			return &spec.Jobs[i].Container
		}
	}
	return &spec.Container
}

func (s *story) owns(pod *corev1.Pod) bool {
	return pod.Labels[v1alpha1.LabelPreviewUID] == string(s.preview.UID)
}

// pods leaves out those that have ended, and those that only pull an image.
func (s *story) pods(n *node) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(n.pods), func(pod *corev1.Pod) bool {
		return !s.owns(pod) || diagnose.Ended(pod) || pod.Labels[v1alpha1.LabelWorkload] == v1alpha1.WorkloadImageCheck
	})
}

func roleOf(pod *corev1.Pod) string {
	return pod.Labels[v1alpha1.LabelWorkload] + " " + variable(pod, "ID")
}

// checkStart fails if a pod is about to write to a volume beside one that it must not.
func (s *story) checkStart(n *node, pod *corev1.Pod) {
	claims, isNew := workload.WrittenClaims(&pod.Spec), !s.started[render.Revision(&pod.ObjectMeta)]
	s.started[render.Revision(&pod.ObjectMeta)] = true
	for _, other := range s.pods(n) {
		if slices.ContainsFunc(workload.WrittenClaims(&other.Spec), func(claim string) bool { return slices.Contains(claims, claim) }) {
			Expect(variable(other, "ID")).NotTo(Equal(variable(pod, "ID")), "%s starts beside %s, the same service\n%s", roleOf(pod), roleOf(other), s)
			if isNew {
				Expect(s.expected).To(ContainElement(roleOf(other)), "a new %s starts beside one that has been dropped\n%s", roleOf(pod), s)
			}
		}
	}
}

// unsettled says what does not yet hold of the last commit, or is "".
func (s *story) unsettled(n *node) string {
	status, commit := s.preview.Status, s.commits[s.pushed-1]
	if status.ObservedGeneration != s.preview.Generation || status.Interrupted || s.crashing == "" && (status.Phase != v1alpha1.PhaseReady || status.RunningCommit != commit.SHA) {
		return "it is not Ready"
	}
	for _, w := range status.Workloads {
		if failed := (diagnose.Finding{Reason: w.Reason}).Phase() == v1alpha1.PhaseFailed; failed != (w.Name == s.crashing) {
			return w.Name + " has the reason " + w.Reason
		}
		serving := slices.DeleteFunc(s.pods(n), func(pod *corev1.Pod) bool { return pod.Labels[v1alpha1.LabelWorkload] != w.Name || !isReady(pod) })
		if _, isJob := workload.NameOf(w.Name); isJob {
			continue
		}
		if _, gaveWay := status.FailedVersion(w.Name); len(serving) != 1 && (s.crashing == "" || gaveWay && status.LastReady(w.Name).Revision != "" && !status.LastReady(w.Name).Replaced) {
			return fmt.Sprint(w.Name, " has ", len(serving), " ready pods")
		}
		for _, pod := range serving {
			if _, tag, _ := strings.Cut(pod.Spec.Containers[0].Image, ":"); len(tag) == len(commit.SHA) && tag != w.Commit || s.crashing == "" && w.Commit != commit.SHA {
				return w.Name + " runs " + tag + ", and is said to run " + w.Commit
			}
		}
	}
	if s.crashing == "" && len(s.pods(n)) > len(status.Workloads) {
		return "an old pod is left"
	}
	return ""
}

// checkPlaces fails if a mount's data is not where it was. It goes by the pods.
func (s *story) checkPlaces(n *node) {
	for _, service := range s.commits[s.pushed-1].Services {
		for _, pod := range s.pods(n) {
			for _, mount := range service.Mounts {
				mounts := pod.Spec.Containers[0].VolumeMounts
				i := slices.IndexFunc(mounts, func(m corev1.VolumeMount) bool { return m.MountPath == mount.Target })
				if !isReady(pod) || roleOf(pod) != fmt.Sprint(service.Workload(s.preview.AppSpec()).Label(), " ", service.ID) || mount.Volume == 0 {
					continue
				}
				Expect(i).NotTo(BeNumerically("<", 0), s.String())
				volume := pod.Spec.Volumes[slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mounts[i].Name })]
				place, data := volume.PersistentVolumeClaim.ClaimName+"/"+mounts[i].SubPath, service.Data(mount)
				if was, known := s.places[data]; known {
					Expect(place).To(Equal(was), "%s has moved\n%s", data, s)
				}
				s.places[data] = place
			}
		}
	}
}

// advance pushes the next commit if it is time, and reports whether the story has ended.
func (s *story) advance(n *node) (ended bool) {
	if s.steps > 0 {
		if s.steps--; s.steps == 0 {
			s.served = nil
			s.push(n)
		}
		return false
	}
	Expect(n.Refresh(s.preview)).To(Succeed())
	sha, check := s.commits[s.pushed-1].SHA, s.unsettled
	if s.isLeft {
		check = s.notAsleep
	} else if s.unpushed[sha] {
		check = s.notAwaitingImages
	}
	if why := check(n); why != "" {
		Expect(time.Since(s.since)).To(BeNumerically("<", patience), "%s: %s\n%s", s.preview.Name, why, s)
		return false
	}
	s.since = time.Now()
	switch {
	case s.unpushed[sha] && n.oneIn(2):
		s.unpushed[sha], s.told = false, append(s.told, "# the images arrive")
		return false
	case s.isLeft && (s.pushed == len(s.commits) || n.oneIn(2)), !s.isLeft && n.oneIn(3):
		s.setLeft(n, !s.isLeft)
		return false
	case !s.isLeft && s.crashing == "" && !s.unpushed[sha]:
		s.checkPlaces(n)
		s.noteServed(n)
	}
	if s.pushed == len(s.commits) {
		n.Remove(s.preview)
		for _, child := range n.Children(s.preview) {
			try(n.Delete(ctx, child, client.PropagationPolicy(metav1.DeletePropagationBackground)))
		}
		return true
	}
	if s.expected = nil; s.crashing != "" || s.unpushed[sha] || s.isLeft && s.preview.Status.RunningCommit != sha {
		s.served = nil
	}
	s.push(n)
	return false
}

func startManager(cluster APIServer, namespace string) {
	s := Must(settings.Parse(func(string) string { return "" }, namespace))
	s.OwnImage.Name = "operator:1"
	options := manager.Options(s)
	options.Metrics.BindAddress = "0"
	running, stop := context.WithCancel(ctx)
	mgr := Must(ctrl.NewManager(cluster.As(cluster.Grant(namespace, "config/rbac/role.yaml")), options))
	Expect(manager.Setup(running, mgr, s, clock.RealClock{})).To(Succeed())
	var background wait.Group
	background.Start(func() { _ = mgr.Start(running) })
	DeferCleanup(background.Wait)
	DeferCleanup(stop)
}

var _ = It("A volume keeps its claim and has one version's writers, and the reported commit is the one that runs", func() {
	cluster := StartAPIServer()
	DeferCleanup(cluster.Stop)
	seed, namespace := GinkgoRandomSeed(), cluster.Namespace("sequences", "baseline")
	startManager(cluster, namespace)

	var stories []*story
	n := &node{Cluster: cluster.Cluster, namespace: namespace, random: rand.New(rand.NewPCG(uint64(seed), 0)), replicaSets: map[string]bool{}}
	n.starting = func(pod *corev1.Pod) {
		for _, s := range stories {
			if s.owns(pod) {
				s.checkStart(n, pod)
			}
		}
	}
	n.lacks = func(pod *corev1.Pod, image string) bool {
		_, tag, _ := strings.Cut(image, ":")
		return slices.ContainsFunc(stories, func(s *story) bool { return s.owns(pod) && s.unpushed[tag] })
	}
	for begun := 0; begun < *sequences || len(stories) > 0; time.Sleep(20 * time.Millisecond) {
		for ; begun < *sequences && len(stories) < together; begun++ {
			s := &story{
				preview: Preview(namespace, fmt.Sprint("story-", begun)), commits: commits.Sequence(mostCommits).Example(int(seed) + begun),
				started: map[string]bool{}, places: map[string]string{}, unpushed: map[string]bool{},
			}
			s.push(n)
			stories = append(stories, s)
		}
		n.step()
		stories = slices.DeleteFunc(stories, func(s *story) bool { return s.advance(n) })
	}
})
