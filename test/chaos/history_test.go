package chaos_test

import (
	"context"
	"fmt"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/converge"
	. "neuralops.ca/preview-operator/test/harness"
)

// history follows the namespace for what the final state cannot show.
type history struct {
	mutex   sync.Mutex
	expired map[types.UID]time.Time
	// lasting holds what identifies each thing that a preview may get only once.
	lasting map[string]string
	broken  []string
}

// watchHistory also plays the node, on which every Deployment and Job completes after a moment.
func watchHistory(cluster APIServer, namespace string) *history {
	h := &history{expired: map[types.UID]time.Time{}, lasting: map[string]string{}}
	informers := Must(cache.New(cluster.Config, cache.Options{Scheme: Scheme, DefaultNamespaces: map[string]cache.Config{namespace: {}}}))
	for _, kind := range []client.Object{&v1alpha1.PreviewApp{}, &corev1.Secret{}, &corev1.PersistentVolumeClaim{}, &batchv1.Job{}, &appsv1.Deployment{}} {
		Must(Must(informers.GetInformer(ctx, kind)).AddEventHandler(toolscache.ResourceEventHandlerFuncs{AddFunc: h.see, UpdateFunc: func(_, after any) { h.see(after) }}))
	}
	running, stop := context.WithCancel(ctx)
	var background wait.Group
	background.Start(func() { _ = informers.Start(running) })
	Expect(informers.WaitForCacheSync(running)).To(BeTrue())
	background.Start(func() {
		wait.Until(func() {
			var deployments appsv1.DeploymentList
			var jobs batchv1.JobList
			_, _ = informers.List(running, &deployments), informers.List(running, &jobs)
			for i := range deployments.Items {
				cluster.Complete(&deployments.Items[i])
			}
			for i := range jobs.Items {
				cluster.Complete(&jobs.Items[i])
			}
		}, 300*time.Millisecond, running.Done())
	})
	DeferCleanup(background.Wait)
	DeferCleanup(stop)
	return h
}

func (h *history) see(item any) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	once := func(object client.Object, what, identity string, final bool) {
		key := fmt.Sprint(converge.KindOf(object), " ", what, " of ", object.GetLabels()[v1alpha1.LabelPreviewUID])
		if earlier := h.lasting[key]; earlier != "" && earlier != identity {
			h.broken = append(h.broken, key+" came twice")
		} else if final {
			h.lasting[key] = identity
		}
	}
	switch object := item.(type) {
	case *v1alpha1.PreviewApp:
		_, was := h.expired[object.UID]
		if is := object.Status.Phase == v1alpha1.PhaseExpired; was && !is {
			h.broken = append(h.broken, object.Name+" ran again after it expired")
		} else if is && !was {
			h.expired[object.UID] = time.Now()
		}
	case *corev1.Secret:
		once(object, object.Name, fmt.Sprint(object.UID, object.Data), true)
	case *corev1.PersistentVolumeClaim:
		once(object, object.Name, string(object.UID), true)
	case *batchv1.Job:
		once(object, object.Labels[v1alpha1.LabelSetup], string(object.UID), object.Status.Succeeded > 0)
	}
}

func (h *history) faults(promises []*promise) []string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, p := range promises {
		if at, expired := h.expired[p.UID]; expired && at.Before(p.deadline) {
			h.broken = append(h.broken, fmt.Sprintf("%s ended %s early", p.Name, p.deadline.Sub(at)))
		}
	}
	return h.broken
}

func (h *history) expiries() int {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return len(h.expired)
}
