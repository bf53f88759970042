package render

import (
	"net/url"
	"regexp"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Names and hosts are frozen: a change here would replace every running preview.

const maxName = 63

// Name is the name of a workload's Deployment, Service and volume. The app's is also that of its
// generated Secret and NetworkPolicy.
func Name(app v1alpha1.App, workloadName string) string {
	base, separator := app.GetName(), "--" // One dash would give "shop" with "api" the name of the WebApp "shop-api".
	if app.AppKind() == v1alpha1.KindPreviewApp {
		base, separator = shorten(slug(base), 40)+"-"+shorten(string(app.GetUID()), 8), "-"
	}
	if workloadName == v1alpha1.WorkloadApp {
		return base
	}
	name := base + separator + workloadName
	if len(name) > maxName {
		return shorten(name, maxName-11) + "-" + Hash(name)[:10]
	}
	return name
}

// PodsName is that of the app's headless Service. No workload's name starts with a dash.
func PodsName(app v1alpha1.App) string { return Name(app, "-pods") }

// VolumeName is that of the claim for an entry of spec.volumes.
func VolumeName(app v1alpha1.App, volume v1alpha1.Volume) string {
	return dotted(app, string(volume.Name))
}

// dotted names a child of a kind that allows a dot. Name gives no dot, so the two cannot collide.
func dotted(app v1alpha1.App, suffix string) string {
	return Name(app, v1alpha1.WorkloadApp) + "." + suffix
}

// Host is the app's label under the base domain. No two apps get the same one.
func Host(app v1alpha1.App) string {
	name := app.GetName()
	host := name
	if app.AppKind() == v1alpha1.KindWebApp {
		host += "--app"
	}
	// Browsers read a label that starts with xn-- as Punycode, and refuse a malformed one.
	if len(host) <= maxName && !strings.Contains(name, "--") && !strings.Contains(name, ".") && !strings.HasPrefix(host, "xn--") {
		return host
	}
	return hashedHost(name, app.AppKind()+"/"+name)
}

var hashForm = regexp.MustCompile(`^[0-9a-f]{16}$`)

// OtherHost is the label of an entry of spec.hosts. It differs from that of every other entry, and of every app.
func OtherHost(app v1alpha1.App, name string) string {
	own := Host(app)
	host := name + "--" + own
	// After two dashes, "app" ends a WebApp's own host, and 16 hexadecimal digits a hashed one.
	plain := strings.TrimSuffix(own, "--app") == app.GetName() && own != "app" && !hashForm.MatchString(own)
	if plain && len(host) <= maxName && name != "xn" {
		return host
	}
	return hashedHost(name+"-"+app.GetName(), app.AppKind()+"/"+app.GetName()+"/"+name)
}

func hashedHost(name, identity string) string {
	readable := shorten(slug(name), 40)
	if readable == "xn" {
		readable = "p-xn"
	}
	return readable + "--" + Hash(identity)
}

// URL is where the router serves the app. It is empty if the app has asked for none.
func URL(app v1alpha1.App, base url.URL) url.URL {
	if app.AppSpec().Access == v1alpha1.AccessNone {
		return url.URL{}
	}
	return url.URL{Scheme: base.Scheme, Host: Host(app) + "." + base.Host}
}

// URLs lists where the router serves each of the spec's hosts.
func URLs(app v1alpha1.App, base url.URL) (all []v1alpha1.HostURL) {
	if app.AppSpec().Access == v1alpha1.AccessNone {
		return nil
	}
	for _, host := range app.AppSpec().Hosts {
		address := url.URL{Scheme: base.Scheme, Host: OtherHost(app, host.Name) + "." + base.Host}
		all = append(all, v1alpha1.HostURL{Name: host.Name, URL: address.String()})
	}
	return all
}

// slug turns an object's name into a legal start for a Service's, with no dot and no double dash.
func slug(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '-' })
	if len(words) == 0 || words[0][0] <= '9' {
		words = append([]string{"p"}, words...)
	}
	return strings.Join(words, "-")
}

func shorten(name string, length int) string {
	return strings.TrimRight(name[:min(len(name), length)], "-.")
}
