package workload

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// maxNameBytes bounds all aliases and dnsNames together, since each pod carries them in an annotation.
const maxNameBytes = 32 << 10

// OtherNames lists the names that a workload has beside its own: its aliases and dnsNames.
func (w Workload) OtherNames() (names []string) {
	for _, alias := range w.Aliases {
		names = append(names, string(alias))
	}
	return append(names, w.DNSNames...)
}

// checkNaming returns the first mistake in the workloads' hostname, dnsNames and extraHosts.
func checkNaming(discovery v1alpha1.Discovery, all []Workload) (err error) {
	size := 0
	for _, w := range all {
		err = cmp.Or(err, w.checkExtraHosts())
		if discovery != v1alpha1.DiscoveryDNS {
			err = cmp.Or(err, w.checkNeedsNoDNS())
			continue
		}
		for _, name := range w.OtherNames() {
			if size += len(name) + len(`"",`); size > maxNameBytes {
				return cmp.Or(err, w.mistake(w.Path("dnsNames"), fmt.Sprintf("the workloads' aliases and dnsNames have more than %d KiB in all", maxNameBytes>>10), "Remove some"))
			}
		}
		err = cmp.Or(err, w.checkDNSNames(all))
	}
	return err
}

func (w Workload) checkNeedsNoDNS() error {
	switch {
	case len(w.DNSNames) > 0:
		return w.mistake(w.Path("dnsNames"), "only a name server can answer for these", "Set spec.discovery to DNS, or use aliases")
	case w.AnyPort && w.Hostname != "" && w.Hostname != w.Name:
		return w.mistake(w.Path("hostname"), "the others find an anyPort workload by its host name", "Set spec.discovery to DNS, or remove it")
	default:
		return nil
	}
}

func (w Workload) checkDNSNames(all []Workload) error {
	for _, name := range w.DNSNames {
		if name == "localhost" {
			return w.mistake(w.Path("dnsNames"), "the name localhost is taken by each pod itself", "Remove it")
		}
		// As with aliases, another workload may take the name app.
		if i := slices.IndexFunc(all, func(other Workload) bool {
			isNamed := other.Name == name && other.Role != App && other.Role != Setup
			return other.Label() != w.Label() && (isNamed || slices.Contains(other.DNSNames, name) || slices.Contains(other.Aliases, v1alpha1.ObjectName(name)))
		}); i >= 0 {
			return w.mistake(w.Path("dnsNames"), fmt.Sprintf("the name %s is taken by the workload %s", name, all[i].Name), "Remove it, or choose another")
		}
	}
	return nil
}

func (w Workload) checkExtraHosts() error {
	for _, host := range w.ExtraHosts {
		if validation.IsDNS1123Subdomain(host.Name) != nil {
			return w.mistake(w.Path("extraHosts"), fmt.Sprintf("Kubernetes does not allow the name %q in /etc/hosts", host.Name), "Use lower-case letters, digits, dashes and dots")
		}
		if address, err := netip.ParseAddr(host.Address); err != nil || address.Zone() != "" || address.Is4In6() {
			return w.mistake(w.Path("extraHosts"), fmt.Sprintf("%q is no IP address", host.Address), "Write one such as 192.0.2.1")
		}
	}
	return nil
}
