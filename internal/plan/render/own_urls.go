package render

import corev1 "k8s.io/api/core/v1"

// ownURLAliases are routerAliases, unless the app has the router's address only for its checks.
func (r Renderer) ownURLAliases() []corev1.HostAlias {
	if !r.App.AppSpec().CallsOwnURL {
		return nil
	}
	return r.routerAliases()
}

// routerAliases lead the app's own hosts to the router inside the cluster. There are none unless the manager has given the router's address.
func (r Renderer) routerAliases() []corev1.HostAlias {
	if r.Settings.RouterAddress == "" {
		return nil
	}
	domain := "." + r.Settings.BaseURL.Hostname()
	alias := corev1.HostAlias{IP: r.Settings.RouterAddress, Hostnames: []string{Host(r.App) + domain}}
	for _, host := range r.App.AppSpec().Hosts {
		alias.Hostnames = append(alias.Hostnames, OtherHost(r.App, host.Name)+domain)
	}
	return []corev1.HostAlias{alias}
}
