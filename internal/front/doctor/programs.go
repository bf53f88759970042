package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
)

// program is the manager, the router or the console.
type program struct {
	// name is the Deployment's, and role is the container's, by which people know the program.
	name, role string
	// container comes from the Deployment or, for a developer who may not read that, from the newest pod.
	container corev1.Container
	pods      []corev1.Pod
	// deployment is empty if it cannot be read.
	deployment appsv1.Deployment
	// variables is nil until checkSettings has run.
	variables variables
}

func (e *exam) readProgram(ctx context.Context, name, role string) (p program, err error) {
	p = program{name: name, role: role}
	var pods corev1.PodList
	if err := e.list(ctx, &pods, client.MatchingLabels{"app.kubernetes.io/name": name}); err != nil {
		return p, err
	}
	p.pods = slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool {
		return pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
	})
	slices.SortFunc(p.pods, func(a, b corev1.Pod) int { return b.CreationTimestamp.Compare(a.CreationTimestamp.Time) })
	if err := e.get(ctx, name, &p.deployment); client.IgnoreNotFound(err) != nil && !apierrors.IsForbidden(err) {
		return p, err
	}
	containers := p.deployment.Spec.Template.Spec.Containers
	if containers == nil && len(p.pods) > 0 {
		containers = p.pods[0].Spec.Containers
	}
	if i := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == role }); i >= 0 { // A service mesh may add containers.
		p.container = containers[i]
	}
	return p, nil
}

func (e *exam) checkPrograms(ctx context.Context) ([]Finding, error) {
	var all []program
	for _, names := range [][2]string{{v1alpha1.ManagerName, "manager"}, {v1alpha1.RouterName, "router"}, {v1alpha1.ConsoleName, "console"}} {
		p, err := e.readProgram(ctx, names[0], names[1])
		if err != nil {
			return nil, err
		}
		if all = append(all, p); p.installed() {
			e.programs = append(e.programs, p)
		}
	}
	return judgePrograms(e.Namespace, all), nil
}

func (p program) installed() bool { return p.container.Name != "" }

func judgePrograms(namespace string, all []program) (findings []Finding) {
	if !slices.ContainsFunc(all, program.installed) {
		return found(Failed, "Choose its namespace with -n, or install it: see docs/install.md.", "preview-operator has no pod in namespace %s.", namespace)
	}
	for _, p := range all {
		findings = append(findings, judgeProgram(namespace, p)...)
	}
	return findings
}

// levelIfDown is only a warning for the console, since previews are served without it.
func (p program) levelIfDown() Level {
	if p.name == v1alpha1.ConsoleName {
		return Warning
	}
	return Failed
}

func judgeProgram(namespace string, p program) []Finding {
	ready, nodes := 0, sets.New[string]()
	cause, advice := p.refusal()
	for _, pod := range p.pods {
		if slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue }) {
			ready++
			nodes.Insert(pod.Spec.NodeName)
		} else if cause == "" {
			cause, advice = whyNotReady(pod)
		}
	}
	scale := fmt.Sprintf("Give the Deployment %s two replicas.", p.name)
	switch {
	case !p.installed():
		return found(p.levelIfDown(), "Apply the install's manifests again, or upgrade it. Under OLM, see "+kubectl(namespace, "describe csv"), "The %s has no pod.", p.role)
	case ready == 0:
		return found(p.levelIfDown(), cmp.Or(advice, scale), "The %s has no ready pod. %s", p.role, cause)
	case cause != "":
		return found(Warning, advice, "The %s runs, but lacks a pod. %s", p.role, cause)
	case ready == 1:
		return found(Warning, scale, "The %s has one pod, so it stops when that node is lost.", p.role)
	case nodes.Len() == 1:
		return found(Warning, "Once there is a second node, delete one of its pods.", "The %s's %d pods are ready, but on one node.", p.role, ready)
	default:
		return ok("The %s has %d ready pods, on %d nodes.", p.role, ready, nodes.Len())
	}
}

// refusal says why the cluster refuses the Deployment's new pods, if it does.
func (p program) refusal() (cause, advice string) {
	for _, condition := range p.deployment.Status.Conditions {
		if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue {
			return condition.Message, "Relax the quota or policy that this names; config/quota/reserve.yaml keeps room for the operator."
		}
	}
	return "", ""
}

func whyNotReady(pod corev1.Pod) (cause, advice string) {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return pod.Name + " fits no node: " + condition.Message, "Add a node, or mend the Deployment's node selector and tolerations."
		}
	}
	for _, status := range pod.Status.ContainerStatuses {
		waiting, ended := ptr.Deref(status.State.Waiting, corev1.ContainerStateWaiting{}), cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated)
		switch {
		case status.Ready:
		case strings.Contains(waiting.Reason, "Image"):
			return fmt.Sprintf("%s cannot pull %s: %s", pod.Name, status.Image, waiting.Message), "Push that image with make image-push, and let the nodes pull it."
		case ended != nil && ended.Reason == "OOMKilled":
			return pod.Name + " ran out of memory.", "Raise its limit: see Sizing in docs/performance.md."
		case ended != nil:
			last := strings.TrimSpace(ended.Message)
			return fmt.Sprintf("%s exited with code %d: %s", pod.Name, ended.ExitCode, last[strings.LastIndex(last, "\n")+1:]), "Mend that. For the rest, see " + kubectl(pod.Namespace, "logs --previous "+pod.Name)
		}
	}
	return pod.Name + " is not ready.", "If it has just started, run this again. Otherwise see its logs, and " + kubectl(pod.Namespace, "describe pod "+pod.Name)
}

func (e *exam) checkLeader(ctx context.Context) ([]Finding, error) {
	var lease coordinationv1.Lease
	err := client.IgnoreNotFound(e.get(ctx, v1alpha1.ManagerName, &lease))
	if holder := actions.Leader(&lease, e.Now()); holder != "" {
		return ok("%s leads.", holder), nil
	} else if err != nil || e.programs == nil {
		return nil, err
	}
	return found(Failed, "Read the managers' logs: "+kubectl(e.Namespace, "logs -l app.kubernetes.io/name="+v1alpha1.ManagerName),
		"No manager holds the Lease, so nothing starts, wakes or expires."), nil
}
