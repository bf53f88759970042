// Package doctor checks an install, and says what to do about each finding. It writes nothing.
// A method named check reads what one check needs, and a pure function named judge turns that into findings.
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

// With a warning, some previews will not work or are less safe. With a failure, the install does not do its job.
const (
	OK      Level = "ok"
	Skipped Level = "skipped"
	Warning Level = "warning"
	Failed  Level = "FAILED"
)

// Finding is one thing that a check saw. It has advice unless its level is OK.
type Finding struct {
	Check        string
	Level        Level
	Text, Advice string
}

// found returns a list of one finding, so that a check can return it or add it to others.
func found(level Level, advice, format string, args ...any) []Finding {
	return []Finding{{Level: level, Text: fmt.Sprintf(format, args...), Advice: advice}}
}

func ok(format string, args ...any) []Finding { return found(OK, "", format, args...) }

// kubectl returns a command for advice. It names the namespace, since the reader's context may have another.
func kubectl(namespace, arguments string) string { return "kubectl " + arguments + " -n " + namespace }

// Doctor examines the install in one namespace.
type Doctor struct {
	Client    client.Reader
	Discovery discovery.DiscoveryInterface
	// Web reaches the base URL, as a reviewer would.
	Web       http.RoundTripper
	Namespace string
	// Version is the plugin's version.
	Version string
	// Now returns the cluster's time.
	Now func() time.Time
}

// exam is one run of the checks. It keeps what later checks need from earlier ones.
type exam struct {
	Doctor
	// programs are those of the manager, the router and the console that are installed.
	programs []program
	// settings are the router's, or nil if they could not be read.
	settings *settings.Settings
}

// Examine reports the findings of each check as it ends. It fails only if the cluster cannot be asked at all.
func (d Doctor) Examine(ctx context.Context, report func(Finding)) error {
	reportAll := func(check string, findings []Finding) {
		for _, finding := range findings {
			finding.Check = check
			report(finding)
		}
	}
	server, err := d.Discovery.ServerVersion()
	if err != nil {
		return err
	}
	reportAll("Kubernetes", judgeKubernetes(server.GitVersion))
	e := &exam{Doctor: d}
	for _, check := range []struct {
		name string
		run  func(context.Context) ([]Finding, error)
	}{
		{"Programs", e.checkPrograms}, {"Leader", e.checkLeader}, {"Versions", e.checkVersions}, {"CRDs", e.checkCRDs}, {"Settings", e.checkSettings},
		{"Pod Security", e.checkPodSecurity}, {"Storage", e.checkStorage}, {"Quota", e.checkQuota}, {"Priority", e.checkPriority},
		{"Isolation", e.checkIsolation}, {"Route", e.checkRoute}, {"Own URLs", e.checkOwnURLs}, {"Sign-in", e.checkSignIn},
		{"Snapshots", e.checkSnapshotClass}, {"Snapshots", e.checkSnapshotRoom}, {"Sources", e.checkSources},
	} {
		findings, err := check.run(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case apierrors.IsForbidden(err):
			findings = found(Skipped, "Run this as an administrator to check it.", "%v", err)
		case err != nil:
			findings = found(Failed, "Run this again; if it lasts, look at the API server.", "The cluster did not answer: %v", err)
		}
		reportAll(check.name, findings)
	}
	return nil
}

func (e *exam) get(ctx context.Context, name string, object client.Object) error {
	return e.Client.Get(ctx, client.ObjectKey{Namespace: e.Namespace, Name: name}, object)
}

func (e *exam) list(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	return e.Client.List(ctx, list, append(options, client.InNamespace(e.Namespace))...)
}
