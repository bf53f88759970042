package harness

import (
	"context"
	"reflect"
	"time"

	"github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Cluster is an administrator's connection. Its own methods fail the test on an error.
type Cluster struct {
	client.WithWatch
	Config *rest.Config
}

// Connect makes a Cluster with no limit on its rate.
func Connect(config *rest.Config) Cluster {
	config = rest.CopyConfig(config)
	config.QPS, config.WarningHandlerWithContext = -1, rest.NoWarnings{}
	return Cluster{Must(client.NewWithWatch(config, client.Options{Scheme: Scheme})), config}
}

// Namespace creates a namespace that enforces a Pod Security level, and returns its name.
func (c Cluster) Namespace(prefix, level string) string {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		GenerateName: prefix + "-", Labels: map[string]string{"pod-security.kubernetes.io/enforce": level},
	}}
	c.Add(namespace)
	// A bare API server has no controller to make this, and refuses pods without it.
	account := &corev1.ServiceAccount{ObjectMeta: Meta(namespace.Name, "default")}
	gomega.Expect(client.IgnoreAlreadyExists(c.Create(context.Background(), account))).To(gomega.Succeed())
	return namespace.Name
}

// Grant creates the Role in a file, and returns a user who has that and nothing else.
func (c Cluster) Grant(namespace, roleFile string) (user string) {
	role := Only[*rbacv1.Role](Load(roleFile, namespace))
	user = namespace + ":" + role.Name
	gomega.Expect(client.IgnoreAlreadyExists(c.Create(context.Background(), role))).To(gomega.Succeed())
	c.Add(&rbacv1.RoleBinding{
		ObjectMeta: Meta(namespace, "test-"+role.Name), RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: role.Name},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
	})
	// The API server authorizes from a cache, so the binding takes a moment to count.
	asUser := Must(client.New(c.As(user), client.Options{Scheme: Scheme, Mapper: c.RESTMapper()}))
	gomega.Eventually(asUser.List, time.Minute).
		WithArguments(context.Background(), &v1alpha1.PreviewAppList{}, client.InNamespace(namespace)).Should(gomega.Succeed())
	return user
}

// As is a configuration that acts as another user.
func (c Cluster) As(user string) *rest.Config {
	config := rest.CopyConfig(c.Config)
	config.Impersonate.UserName = user
	return config
}

// Add creates objects.
func (c Cluster) Add(objects ...client.Object) {
	for _, object := range objects {
		gomega.ExpectWithOffset(1, c.Create(context.Background(), object)).To(gomega.Succeed())
	}
}

// Remove deletes objects.
func (c Cluster) Remove(objects ...client.Object) {
	for _, object := range objects {
		gomega.ExpectWithOffset(1, c.Delete(context.Background(), object, client.PropagationPolicy(metav1.DeletePropagationBackground))).To(gomega.Succeed())
	}
}

// Refresh reads an object into itself, keeping nothing of what it held.
func (c Cluster) Refresh(object client.Object) error {
	fresh, _ := reflect.New(reflect.TypeOf(object).Elem()).Interface().(client.Object)
	if err := c.Get(context.Background(), client.ObjectKeyFromObject(object), fresh); err != nil {
		return err
	}
	reflect.ValueOf(object).Elem().Set(reflect.ValueOf(fresh).Elem())
	return nil
}

// TryEdit applies a change to the latest version of an object.
func (c Cluster) TryEdit(object client.Object, change func()) error {
	return retry.RetryOnConflict(wait.Backoff{Steps: 50, Duration: 5 * time.Millisecond}, func() error {
		if err := c.Refresh(object); err != nil {
			return err
		}
		change()
		return c.Update(context.Background(), object)
	})
}

// Edit is TryEdit for a change that must be accepted.
func (c Cluster) Edit(object client.Object, change func()) {
	gomega.ExpectWithOffset(1, c.TryEdit(object, change)).To(gomega.Succeed())
}

// Await reads an object into itself until it matches.
func (c Cluster) Await(object client.Object, matchers ...types.GomegaMatcher) {
	gomega.EventuallyWithOffset(1, func() (client.Object, error) { return object, c.Refresh(object) }).Should(gomega.And(matchers...))
}

// AwaitGone waits until there is no object of that name.
func (c Cluster) AwaitGone(object client.Object) {
	gomega.EventuallyWithOffset(1, c.Refresh).WithArguments(object).Should(gomega.MatchError(apierrors.IsNotFound, "is not found"))
}

// Objects lists every kind of child in a namespace. It leaves out the sealing key, what is being deleted, and ConfigMaps that have no owner.
func (c Cluster) Objects(namespace string) (objects []client.Object) {
	for _, list := range []client.ObjectList{
		&appsv1.DeploymentList{}, &corev1.ServiceList{}, &batchv1.JobList{}, &corev1.PersistentVolumeClaimList{},
		&corev1.ConfigMapList{}, &corev1.SecretList{}, &networkingv1.NetworkPolicyList{},
	} {
		gomega.Expect(c.List(context.Background(), list, client.InNamespace(namespace))).To(gomega.Succeed())
		_ = meta.EachListItem(list, func(item runtime.Object) error {
			object, _ := item.(client.Object)
			if object.GetDeletionTimestamp() == nil && object.GetName() != v1alpha1.SealingKeyName && (!isConfigMap(object) || len(object.GetOwnerReferences()) > 0) {
				objects = append(objects, object)
			}
			return nil
		})
	}
	return objects
}

func isConfigMap(object client.Object) bool {
	_, is := object.(*corev1.ConfigMap)
	return is
}

// Children lists what an app owns.
func (c Cluster) Children(app v1alpha1.App) (children []client.Object) {
	for _, object := range c.Objects(app.GetNamespace()) {
		if metav1.IsControlledBy(object, app) {
			children = append(children, object)
		}
	}
	return children
}

// Pods lists the pods that have these labels.
func (c Cluster) Pods(namespace string, labels map[string]string) []corev1.Pod {
	var pods corev1.PodList
	gomega.Expect(c.List(context.Background(), &pods, client.InNamespace(namespace), client.MatchingLabels(labels))).To(gomega.Succeed())
	return pods.Items
}

// Events lists the events about an object.
func (c Cluster) Events(object client.Object) []corev1.Event {
	var events corev1.EventList
	about := client.MatchingFields{"involvedObject.uid": string(object.GetUID())}
	gomega.Expect(c.List(context.Background(), &events, client.InNamespace(object.GetNamespace()), about)).To(gomega.Succeed())
	return events.Items
}

// HaveReason matches an app whose status describes its spec with this reason, and whose message holds the words.
func HaveReason(reason string, words ...string) types.GomegaMatcher {
	matchers := []types.GomegaMatcher{gomega.HavePrefix(reason + ":")}
	for _, word := range words {
		matchers = append(matchers, gomega.ContainSubstring(word))
	}
	return gomega.WithTransform(func(app v1alpha1.App) string {
		ready := app.AppStatus().ReadyCondition()
		if app.AppStatus().ObservedGeneration != app.GetGeneration() {
			return "an older generation's " + ready.Reason
		}
		return ready.Reason + ": " + ready.Message
	}, gomega.And(matchers...))
}
