package router

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// What the router's Role needs for pods that call their own URLs.
//
// +kubebuilder:rbac:namespace=system,groups="",resources=pods,verbs=list;watch
// +kubebuilder:rbac:namespace=system,groups="",resources=secrets,resourceNames=preview-own-urls,verbs=get

// ConnectOwnURLs watches the apps' pods until the context ends. It does not wait for them, since a request does.
func ConnectOwnURLs(ctx context.Context, config *rest.Config, namespace string) (*Callers, *Certificate, error) {
	scheme := runtime.NewScheme()
	if err := corev1.AddToScheme(scheme); err != nil {
		return nil, nil, err
	}
	live, err := client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return nil, nil, err
	}
	informers, err := cache.New(config, cache.Options{
		Scheme: scheme, Mapper: live.RESTMapper(), DefaultNamespaces: map[string]cache.Config{namespace: {}}, DefaultTransform: stripPod,
		DefaultLabelSelector: labels.SelectorFromSet(labels.Set{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy}),
	})
	if err != nil {
		return nil, nil, err
	}
	callers := NewCallers()
	if _, err := watchKind(ctx, informers, &corev1.Pod{}, callers.SetPod, callers.DeletePod); err != nil {
		return nil, nil, err
	}
	go func() { _ = informers.Start(ctx) }() // It fails only if started twice.
	return callers, &Certificate{Reader: live, Namespace: namespace, MaxAge: 10 * time.Second}, nil
}

// stripPod keeps only what callerOf reads.
func stripPod(item any) (any, error) {
	pod, isPod := item.(*corev1.Pod)
	if !isPod {
		return item, nil
	}
	kept := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name: pod.Name, Namespace: pod.Namespace, UID: pod.UID, ResourceVersion: pod.ResourceVersion, DeletionTimestamp: pod.DeletionTimestamp,
			Labels: map[string]string{v1alpha1.LabelPreviewUID: pod.Labels[v1alpha1.LabelPreviewUID], v1alpha1.LabelWebApp: pod.Labels[v1alpha1.LabelWebApp]},
		},
		Spec: corev1.PodSpec{HostNetwork: pod.Spec.HostNetwork}, Status: corev1.PodStatus{Phase: pod.Status.Phase, PodIPs: pod.Status.PodIPs},
	}
	for _, container := range pod.Status.ContainerStatuses {
		if container.State.Running != nil && pod.DeletionTimestamp != nil {
			kept.Status.ContainerStatuses = []corev1.ContainerStatus{{State: container.State}}
		}
	}
	return kept, nil
}

// Certificate reads the manager's copy of PREVIEW_TLS_SECRET when a pod connects, so a renewal needs no restart.
type Certificate struct {
	Reader    client.Reader
	Namespace string
	// MaxAge is how long one reading serves.
	MaxAge time.Duration

	mutex  sync.Mutex
	readAt time.Time
	last   *tls.Certificate
}

// TLSConfig is that of a listener with the certificate.
func (c *Certificate) TLSConfig() *tls.Config {
	// HTTP/1.1 comes first, so only a client that has nothing else, such as gRPC's, takes HTTP/2.
	return &tls.Config{GetCertificate: c.get, NextProtos: []string{"http/1.1", "h2"}, MinVersion: tls.VersionTLS12}
}

func (c *Certificate) get(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if time.Since(c.readAt) >= c.MaxAge {
		// While the API server is away or the Secret is damaged, the last certificate serves on.
		latest, err := c.read(context.WithoutCancel(hello.Context()))
		if err == nil || apierrors.IsNotFound(err) {
			c.last = latest
		}
		if c.readAt = time.Now(); err != nil {
			slog.Warn("Cannot read the certificate of PREVIEW_TLS_SECRET", "error", err)
		}
	}
	if c.last == nil {
		return nil, fmt.Errorf("the Secret %s holds no certificate", v1alpha1.OwnURLsName)
	}
	return c.last, nil
}

func (c *Certificate) read(ctx context.Context) (*tls.Certificate, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	var secret corev1.Secret
	if err := c.Reader.Get(ctx, client.ObjectKey{Namespace: c.Namespace, Name: v1alpha1.OwnURLsName}, &secret); err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
	if err != nil {
		return nil, err
	}
	return &pair, nil
}
