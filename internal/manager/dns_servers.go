package manager

import (
	"net/netip"
	"strings"
)

// DNSServers lists the name servers in the text of a resolv.conf. In the manager's pod they are the cluster's.
func DNSServers(resolvConf string) (servers []string) {
	for line := range strings.Lines(resolvConf) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "nameserver" {
			if address, err := netip.ParseAddr(words[1]); err == nil {
				servers = append(servers, address.String())
			}
		}
	}
	return servers
}
