package server

import (
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"strings"

	"catacomb/internal/text"
)

// printWelcome tells the operator how to join, and how to become an admin.
func (s *server) printWelcome(out io.Writer) {
	var waysToJoin [][]string
	var metricsURL string
	isLocalOnly := true
	for _, e := range s.endpoints {
		address, isTCP := e.Addr().(*net.TCPAddr)
		if !isTCP {
			continue
		}
		if e.flag == "metrics" {
			metricsURL = "http://" + hostPort(hostToJoin(address.IP), address) + "/metrics"
			continue
		}
		isLocalOnly = isLocalOnly && address.IP.IsLoopback()
		waysToJoin = append(waysToJoin, s.howToJoin(e.flag, address))
	}

	lines := []string{s.config.displayName() + " is open. To join:", text.Table(waysToJoin)}
	if waysToJoin == nil {
		lines = []string{"Catacomb is running, with no port for players."}
	} else if isLocalOnly && !s.config.Public {
		lines = append(lines, "Only this machine can connect. Start with --public to let friends in.")
	}
	if metricsURL != "" {
		lines = append(lines, "Metrics: "+metricsURL)
	}
	data := s.config.Data
	if strings.Contains(data, " ") {
		data = `"` + data + `"`
	}
	lines = append(lines,
		"Data: "+s.config.Data,
		"Admin: run `mud admin --help` here. To be an admin in the game, run `mud admin --data "+data+" grant NAME`.")
	_, _ = fmt.Fprintln(out, strings.Join(lines, "\n"))
}

// howToJoin returns the table row for one of the players' listeners. The first cell is empty, to indent the row.
func (s *server) howToJoin(flag string, address *net.TCPAddr) []string {
	host := hostToJoin(address.IP)
	// A certificate for the domain is good under no other name.
	if isSecure := flag == "https" || flag == "telnet-tls"; s.config.Domain != "" && (isSecure || address.IP.IsUnspecified()) {
		host = s.config.Domain
	}
	switch flag {
	case "https":
		return []string{"", "https://" + strings.TrimSuffix(hostPort(host, address), ":443") + "/"}
	case "ssh":
		return []string{"", fmt.Sprintf("ssh -p %d %s", address.Port, host), "host key " + s.hostKeyFingerprint}
	case "telnet":
		return []string{"", fmt.Sprintf("telnet %s %d", host, address.Port)}
	case "telnet-tls":
		return []string{"", "openssl s_client -quiet -connect " + hostPort(host, address), "or a MUD client, with TLS"}
	}
	return []string{"", "http://" + hostPort(host, address) + "/"}
}

func hostPort(host string, address *net.TCPAddr) string {
	return net.JoinHostPort(host, strconv.Itoa(address.Port))
}

// hostToJoin returns the host that a player should type to reach a listener that is bound to ip.
func hostToJoin(ip net.IP) string {
	if ip.IsUnspecified() {
		if name, err := os.Hostname(); err == nil {
			return name
		}
	}
	if ip.IsUnspecified() || ip.Equal(net.IPv4(127, 0, 0, 1)) {
		return "localhost"
	}
	return ip.String()
}
