package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/briandowns/spinner"
	"golang.org/x/term"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
)

const (
	pollInterval = 250 * time.Millisecond
	// operatorPatience passes before a preview without a status makes us look for the operator.
	operatorPatience = 5 * time.Second
	// failurePatience lets a failure of the version before clear.
	failurePatience = 2 * time.Second
)

// follow reads a preview into itself again and again, until done says so. It rides out a failing API server.
func (s *session) follow(ctx context.Context, preview *v1alpha1.PreviewApp, done func() (bool, error)) error {
	began := time.Now()
	return wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		var latest v1alpha1.PreviewApp
		switch err := s.Client.Get(ctx, client.ObjectKeyFromObject(preview), &latest); {
		case apierrors.IsNotFound(err), err == nil && latest.UID != preview.UID:
			return false, fmt.Errorf("%s was deleted meanwhile", preview.Name)
		case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err):
			return false, err
		case err != nil:
			return false, nil //nolint:nilerr // The next poll may succeed.
		}
		if *preview = latest; status.Answered(preview) {
			return done()
		}
		if time.Since(began) > operatorPatience {
			return false, s.checkOperator(ctx, preview.Namespace)
		}
		return false, nil
	})
}

// awaitAll waits for each preview, and prints the URLs.
func (s *session) awaitAll(ctx context.Context, previews []*v1alpha1.PreviewApp, timeout time.Duration) error {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var ready []v1alpha1.PreviewApp
	for _, preview := range previews {
		err := s.await(limited, preview)
		if errors.Is(err, context.DeadlineExceeded) {
			err = notReadyError{fmt.Sprintf("%s is not ready after %s, and keeps trying. %s", preview.Name, timeout, state(preview))}
		}
		if _, failed := errors.AsType[notReadyError](err); failed {
			if preview.Status.ReadyCondition().Reason == v1alpha1.ReasonSetupFailed {
				err = fmt.Errorf("%w So does: kubectl preview rerun %s %s", err, preview.Name, workloadName(status.Blamed(preview).Name))
			}
			if commits := running(preview); commits != "" {
				err = fmt.Errorf("%w\nRunning: %s", err, commits)
			}
			return fmt.Errorf("%w%s", err, s.lastLines(ctx, preview, status.Blamed(preview).Name))
		} else if err != nil {
			return err
		}
		s.say("%s is %s. It expires %s.", preview.Name, strings.ToLower(string(preview.Status.Phase)), describeDeadline(preview))
		for _, notice := range status.Notices(preview) {
			s.say("warning: %s", notice.Message)
		}
		s.sayHosts(preview, "")
		if ready = append(ready, *preview); s.output == "" && preview.Status.URL != "" {
			fmt.Fprintln(s.Out, preview.Status.URL)
		}
	}
	switch {
	case s.output == "":
		return nil
	case len(ready) == 1:
		return s.print(&ready[0])
	default:
		return s.printAll(ready)
	}
}

type notReadyError struct{ text string }

func (e notReadyError) Error() string { return e.text }

func state(preview *v1alpha1.PreviewApp) string {
	if ready := preview.Status.ReadyCondition(); status.Answered(preview) {
		return ready.Reason + ": " + ready.Message
	}
	return "Waiting for the operator."
}

// whatRuns is the spec less what changes no pod.
func whatRuns(preview *v1alpha1.PreviewApp) v1alpha1.AppSpec {
	spec := preview.Spec.AppSpec
	spec.Access, spec.PublicPaths, spec.SleepAfterSeconds = "", nil, nil
	return spec
}

func (s *session) await(ctx context.Context, preview *v1alpha1.PreviewApp) error {
	show, stop := s.progress()
	defer stop()
	var failingSince time.Time
	asked, commit := whatRuns(preview), preview.Annotations[v1alpha1.AnnotationCommit]
	return s.follow(ctx, preview, func() (bool, error) {
		recorded := preview.Status
		switch latest := preview.Annotations[v1alpha1.AnnotationCommit]; {
		case latest != commit:
			return false, fmt.Errorf("%s was overtaken: it has moved on to commit %.7s while this waited", preview.Name, latest)
		// A source may make the spec of one commit again, as when a Secret gains a key.
		case commit == "" && !equality.Semantic.DeepEqual(asked, whatRuns(preview)):
			return false, fmt.Errorf("%s was overtaken: someone changed its spec while this waited. It now asks for image %s", preview.Name, preview.Spec.Image)
		case status.Settled(preview) && !status.AwaitsRerun(preview):
			return true, nil
		case status.Expired(preview):
			return false, fmt.Errorf("%s expired before it was ready; give it longer with --ttl", preview.Name)
		case recorded.Phase != v1alpha1.PhaseFailed, status.AwaitsRerun(preview), recorded.ReadyCondition().Reason == v1alpha1.ReasonReconcileFailed:
			failingSince = time.Time{}
			show(preview.Name + ": " + state(preview))
		case time.Since(cmp.Or(failingSince, time.Now())) > failurePatience:
			return false, notReadyError{fmt.Sprintf("%s has failed. %s", preview.Name, state(preview))}
		default:
			failingSince = cmp.Or(failingSince, time.Now())
		}
		return false, nil
	})
}

// progress is a spinner on a terminal, and elsewhere a line for each change.
func (s *session) progress() (show func(string), stop func()) {
	file, _ := s.ErrOut.(*os.File)
	if !terminal(file) || os.Getenv("TERM") == "dumb" || os.Getenv("CI") != "" {
		last := ""
		return func(line string) {
			if line != last {
				s.say("%s", line)
			}
			last = line
		}, func() {}
	}
	wheel := spinner.New(spinner.CharSets[14], 80*time.Millisecond, spinner.WithWriterFile(file), spinner.WithColor("reset"))
	wheel.Start()
	return func(line string) {
		// The spinner counts bytes, its own five too, and wipes the line above if it thinks that this one wraps.
		const ellipsis, own = "…", 5
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > own+len(ellipsis) && len(line) > width-own {
			line = strings.ToValidUTF8(line[:width-own-len(ellipsis)], "") + ellipsis
		}
		wheel.Lock()
		defer wheel.Unlock()
		wheel.Suffix = " " + plain(line)
	}, wheel.Stop
}
