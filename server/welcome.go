package server

import (
	"fmt"
	"io"
	"net"
	"os"
	"strings"

	"catacomb/internal/text"
)

// printWelcome tells the operator how to join, and how to become an admin.
func (s *server) printWelcome(out io.Writer) {
	var join [][]string
	private := true
	for _, e := range s.endpoints {
		address, isTCP := e.Addr().(*net.TCPAddr)
		if !isTCP {
			continue
		}
		private = private && address.IP.IsLoopback()
		switch host := hostToJoin(address.IP); e.flag {
		case "ssh":
			join = append(join, []string{"", fmt.Sprintf("ssh -p %d %s", address.Port, host), "host key " + s.hostKey})
		case "telnet":
			join = append(join, []string{"", fmt.Sprintf("telnet %s %d", host, address.Port)})
		}
	}
	lines := []string{"Catacomb is open. To join:", text.Table(join)}
	if private {
		lines = append(lines, "Only this machine can connect. Start with --public to let friends in.")
	}
	lines = append(lines,
		"Data: "+s.config.Data,
		"Admin: run `mud admin --help` here. To be an admin in the game, start with --admin-keys ~/.ssh/id_ed25519.pub.")
	_, _ = fmt.Fprintln(out, strings.Join(lines, "\n"))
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
