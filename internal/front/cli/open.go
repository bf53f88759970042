package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/process/settings"
)

func (s *session) open() *cobra.Command {
	var printOnly bool
	command := s.command(&cobra.Command{
		Use: "open [NAME [HOST]]", Short: "Open a preview, one of its hosts, or with no name the console, through a port-forward where that is needed",
		Args: cobra.MaximumNArgs(2),
	}, func(ctx context.Context, args []string) error {
		show := func(address *url.URL) {
			fmt.Fprintln(s.Out, address)
			browser.Stdout, browser.Stderr = s.ErrOut, s.ErrOut
			if !printOnly && browser.OpenURL(address.String()) != nil {
				s.say("No browser could be started; open the address yourself.")
			}
		}
		if len(args) == 0 {
			return s.openConsole(ctx, show)
		}
		preview, err := s.get(ctx, args[0])
		if err == nil && (preview.Status.URL == "" || len(preview.Status.URLs) < len(preview.Spec.Hosts)) {
			err = s.AwaitAnswer(ctx, preview)
		}
		if err != nil {
			return err
		}
		address, err := url.Parse(preview.Status.URL)
		switch {
		case status.Expired(preview):
			return actions.ExpiredError(preview.Name)
		case err != nil || address.Scheme != "http" && address.Scheme != "https":
			return fmt.Errorf("%s has no URL, since its access is None. Try kubectl port-forward service/%s 8080:80", preview.Name, preview.Status.ServiceName)
		}
		if len(args) == 2 {
			if address, err = hostURL(preview, args[1]); err != nil {
				return err
			}
		}
		ended := func() error { return nil }
		if onLocalhost(address) {
			if ended, err = s.forwardAddress(ctx, v1alpha1.RouterName, address); err != nil {
				return err
			}
		}
		if actions.Copying(preview) {
			s.say("The page waits until %s has started. %s", preview.Name, actions.State(preview))
		}
		s.sayHosts(preview, address.Port())
		show(address)
		return ended()
	})
	command.Flags().BoolVar(&printOnly, "no-browser", false, "only print the URL")
	return command
}

func onLocalhost(address *url.URL) bool {
	return strings.HasSuffix("."+address.Hostname(), ".localhost")
}

// openConsole finds the console's address in the settings of its pod. Without sign-in it forwards
// a port to the console itself, since only such a visitor may then read logs and act.
func (s *session) openConsole(ctx context.Context, show func(*url.URL)) error {
	pod, err := s.readyPod(ctx, v1alpha1.ConsoleName)
	if err != nil {
		return err
	}
	env := map[string]string{}
	for _, container := range pod.Spec.Containers {
		for _, variable := range container.Env {
			if variable.Name == "PREVIEW_BASE_URL" || variable.Name == "PREVIEW_AUTH" {
				env[variable.Name] = variable.Value
			}
		}
	}
	installed, err := settings.Parse(func(name string) string { return env[name] }, s.namespace)
	if err != nil {
		return err
	}
	address, ended := new(installed.BaseURL), func() error { return nil }
	if onLocalhost(address) { // The console's links need the router.
		if ended, err = s.forwardAddress(ctx, v1alpha1.RouterName, address); err != nil {
			return err
		} else if address.Host != installed.BaseURL.Host {
			s.say("Port %s is taken, so put %s in its place in the links to previews.", installed.BaseURL.Port(), address.Port())
		}
	}
	if installed.Auth.Proxy == nil {
		address = &url.URL{Scheme: "http", Host: "localhost:0"}
		if ended, err = s.forwardAddress(ctx, v1alpha1.ConsoleName, address); err != nil {
			return err
		}
	}
	show(address)
	return ended()
}

func hostURL(preview *v1alpha1.PreviewApp, name string) (*url.URL, error) {
	var names []string
	for _, host := range preview.Status.URLs {
		if host.Name == name {
			return url.Parse(host.URL)
		}
		names = append(names, host.Name)
	}
	// A Compose service's name leads to its first host.
	if w, err := actions.Workload(preview, name); err == nil && workload.Shown(preview, w.Name) == name && w.Name != name {
		if w.Role == workload.App {
			return url.Parse(preview.Status.URL)
		} else if len(w.Hosts) > 0 && slices.Contains(names, w.Hosts[0].Name) {
			return hostURL(preview, w.Hosts[0].Name)
		}
	}
	return nil, fmt.Errorf("%s has no host %q; it has %s", preview.Name, name, cmp.Or(strings.Join(names, ", "), "none beside its own URL"))
}

// sayHosts lists a preview's other URLs, with another port if one is given. They go to standard error, since scripts expect one URL.
func (s *session) sayHosts(preview *v1alpha1.PreviewApp, port string) {
	for _, host := range preview.Status.URLs {
		if address, err := url.Parse(host.URL); err == nil {
			if port != "" {
				address.Host = net.JoinHostPort(address.Hostname(), port)
			}
			s.say("Its host %s is at %s", host.Name, address)
		}
	}
}
