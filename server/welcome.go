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
	var join [][]string
	var monitor []string
	private := true
	for _, e := range s.endpoints {
		address, isTCP := e.Addr().(*net.TCPAddr)
		if !isTCP {
			continue
		}
		if e.flag == "metrics" {
			monitor = []string{"Metrics: http://" + hostPort(hostToJoin(address.IP), address) + "/metrics"}
			continue
		}
		private = private && address.IP.IsLoopback()
		switch host := hostToJoin(address.IP); e.flag {
		case "ssh":
			join = append(join, []string{"", fmt.Sprintf("ssh -p %d %s", address.Port, host), "host key " + s.fingerprint})
		case "telnet":
			join = append(join, []string{"", fmt.Sprintf("telnet %s %d", host, address.Port)})
		case "telnet-tls":
			join = append(join, []string{"", fmt.Sprintf("openssl s_client -quiet -connect %s", hostPort(host, address)), "or a MUD client, with TLS"})
		case "http", "https":
			join = append(join, []string{"", e.flag + "://" + hostPort(host, address) + "/"})
		}
	}
	lines := []string{s.config.name() + " is open. To join:", text.Table(join)}
	if join == nil {
		lines = []string{"Catacomb is running, with no port for players."}
	} else if private && !s.config.Public {
		lines = append(lines, "Only this machine can connect. Start with --public to let friends in.")
	}
	lines = append(append(lines, monitor...),
		"Data: "+s.config.Data,
		"Admin: run `mud admin --help` here. To be an admin in the game, run `mud admin grant NAME` or start with --admin-keys FILE.")
	_, _ = fmt.Fprintln(out, strings.Join(lines, "\n"))
}

func hostPort(host string, address *net.TCPAddr) string {
	return net.JoinHostPort(host, strconv.Itoa(address.Port))
}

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
