// Package doctor checks an install, and says what to do about each finding. It writes nothing.
package doctor

import (
	"context"
	"fmt"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/internal/process/settings"
)

// Level says how much a finding matters.
type Level string

// A warning costs some previews or some safety; with a failure the install does not do its job.
const (
	OK      Level = "ok"
	Skipped Level = "skipped"
	Warning Level = "warning"
	Failed  Level = "FAILED"
)

// Finding is one thing that a check saw. Each but OK has advice.
type Finding struct {
	Check        string
	Level        Level
	Text, Advice string
}

// Doctor examines the install in one namespace.
type Doctor struct {
	Client    client.Reader
	Discovery discovery.DiscoveryInterface
	// Web reaches the base URL, as a reviewer would.
	Web       http.RoundTripper
	Namespace string
	// Version is the plugin's own, and Now the cluster's time.
	Version string
	Now     func() time.Time
}

// exam is one run. Later checks use what earlier ones have read.
type exam struct {
	Doctor
	check    string
	report   func(Finding)
	programs []program
	// settings is nil unless the router's could be read.
	settings *settings.Settings
}

// Examine reports each finding as it comes. It fails only if the cluster cannot be asked at all.
func (d Doctor) Examine(ctx context.Context, report func(Finding)) error {
	e := &exam{Doctor: d, check: "Kubernetes", report: report}
	if err := e.checkKubernetes(); err != nil {
		return err
	}
	for _, check := range []struct {
		name string
		run  func(context.Context) error
	}{
		{"Programs", e.checkPrograms}, {"Leader", e.checkLeader}, {"Versions", e.checkVersions}, {"CRDs", e.checkCRDs}, {"Settings", e.checkSettings},
		{"Pod Security", e.checkPodSecurity}, {"Storage", e.checkStorage}, {"Quota", e.checkQuota}, {"Priority", e.checkPriority},
		{"Isolation", e.checkIsolation}, {"Route", e.checkRoute}, {"Sign-in", e.checkSignIn}, {"Sources", e.checkSources},
	} {
		e.check = check.name
		switch err := check.run(ctx); {
		case ctx.Err() != nil:
			return ctx.Err()
		case apierrors.IsForbidden(err):
			e.found(Skipped, "Run this as an administrator to check it.", "%v", err)
		case err != nil:
			e.found(Failed, "Run this again; if it lasts, look at the API server.", "The cluster did not answer: %v", err)
		}
	}
	return nil
}

func (e *exam) found(level Level, advice, format string, args ...any) {
	e.report(Finding{Check: e.check, Level: level, Text: fmt.Sprintf(format, args...), Advice: advice})
}

// kubectl is a command for advice, which must work in any context's namespace.
func (e *exam) kubectl(arguments string) string { return "kubectl " + arguments + " -n " + e.Namespace }

func (e *exam) ok(format string, args ...any) { e.found(OK, "", format, args...) }

func (e *exam) get(ctx context.Context, name string, object client.Object) error {
	return e.Client.Get(ctx, client.ObjectKey{Namespace: e.Namespace, Name: name}, object)
}

func (e *exam) list(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	return e.Client.List(ctx, list, append(options, client.InNamespace(e.Namespace))...)
}
