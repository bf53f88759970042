package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // kubectl has these too, for a kubeconfig with an auth-provider.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/process/version"
)

// cluster is the connection to one namespace.
type cluster struct {
	actions.Cluster
	config    *rest.Config
	namespace string
	// namespaceGiven is true if a flag names the namespace.
	namespaceGiven bool
	// role is the Role that the command needs, if the developers' is not enough.
	role string
}

func (c *cluster) connect(flags *genericclioptions.ConfigFlags) (err error) {
	if c.namespace, c.namespaceGiven, err = flags.ToRawKubeConfigLoader().Namespace(); err != nil {
		return err
	}
	if c.config, err = flags.ToRESTConfig(); err != nil {
		return err
	}
	c.config.QPS, c.config.UserAgent = -1, "kubectl-preview/"+version.Version
	return c.Connect(c.config)
}

func (c *cluster) get(ctx context.Context, name string) (*v1alpha1.PreviewApp, error) {
	read, err := c.Read(ctx, client.ObjectKey{Namespace: c.namespace, Name: name})
	return read.Preview, c.explainMissing(ctx, name, err)
}

// explainMissing turns NotFound into a missingError that suggests what a mistyped name may have meant.
func (c *cluster) explainMissing(ctx context.Context, name string, err error) error {
	if !apierrors.IsNotFound(err) {
		return err
	}
	known := &cobra.Command{SuggestionsMinimumDistance: 2}
	for _, other := range c.names(ctx) {
		known.AddCommand(&cobra.Command{Use: other, Run: func(*cobra.Command, []string) {}})
	}
	advice := "See kubectl preview list, or choose another namespace with -n"
	if similar := known.SuggestionsFor(name); len(similar) > 0 {
		advice = "Did you mean " + strings.Join(similar[:min(len(similar), 3)], " or ") + "?"
	}
	return missingError{fmt.Sprintf("there is no preview %q in namespace %s. %s", name, c.namespace, advice)}
}

func (c *cluster) getWorkload(ctx context.Context, previewName, name string) (preview *v1alpha1.PreviewApp, w workload.Workload, err error) {
	if preview, err = c.get(ctx, previewName); err == nil {
		w, err = actions.Workload(preview, name)
	}
	return preview, w, err
}

type missingError struct{ text string }

func (e missingError) Error() string { return e.text }

func (c *cluster) names(ctx context.Context) (names []string) {
	var previews v1alpha1.PreviewAppList
	_ = c.Client.List(ctx, &previews, client.InNamespace(c.namespace)) // The names are only suggestions, so a failure does not matter.
	for _, preview := range previews.Items {
		names = append(names, preview.Name)
	}
	return names
}

func (s *session) warnIfNoOperator(ctx context.Context, namespace string) {
	if err := s.CheckOperator(ctx, namespace); err != nil {
		s.say("warning: %v", err)
	}
}

// explain adds the way out to the failures that any command can meet.
func (c *cluster) explain(err error) string {
	_, unreachable := errors.AsType[*url.Error](err)
	expired, tooLate := errors.AsType[actions.ExpiredError](err)
	_, noSnapshot := errors.AsType[actions.NoSnapshotError](err)
	_, hasWayOut := errors.AsType[actions.UnusableError](err)
	switch {
	case noSnapshot && !hasWayOut:
		return fmt.Sprintf("%v. See kubectl preview snapshots", err)
	case tooLate:
		return fmt.Sprintf("%v. Start it afresh with kubectl preview restart %s", err, string(expired))
	case meta.IsNoMatchError(err):
		return "this cluster has no PreviewApp CRD. Check kubectl config current-context, or ask an administrator to install preview-operator"
	case status.ExplainOldCRD(err) != "":
		return status.ExplainOldCRD(err)
	case clientcmd.IsEmptyConfig(err):
		return "no cluster is configured. Set KUBECONFIG, or pass --kubeconfig"
	case apierrors.IsUnauthorized(err):
		return "the cluster does not accept your credentials. Sign in again"
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), "at the cluster scope"):
		return fmt.Sprintf("%v\nOnly a ClusterRole allows all namespaces at once. Name one with -n", err)
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), " cannot ") && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return fmt.Sprintf("%v\nAn administrator can allow it: kubectl create rolebinding NAME -n %s --role %s --user YOU", err, c.namespace, cmp.Or(c.role, "preview-developer"))
	case unreachable:
		return fmt.Sprintf("cannot reach the cluster: %v\nCheck kubectl config current-context, and your network", err)
	default:
		// The API server adds a note that it skipped some rules, which distracts from the field that is wrong.
		text, _, _ := strings.Cut(err.Error(), ", <nil>: Invalid value:")
		return text
	}
}
