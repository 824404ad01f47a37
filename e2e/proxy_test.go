//go:build unix

package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// behindNginx starts nginx with the configuration from the docs, and returns its address.
func (s *server) behindNginx() string {
	t := s.t
	doc, err := os.ReadFile("../docs/hosting/operating.md")
	check(t, err)
	snippet := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindStringSubmatch(string(doc))[1]
	dir, address := t.TempDir(), spareAddress(t)
	config := writeConfig(t, fmt.Sprintf(`daemon off; master_process off; pid nginx.pid; events {}
		http { access_log off; client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;
		server { listen %s; server_name mud.example; %s } }`, address, strings.ReplaceAll(snippet, "127.0.0.1:2280", s.address("http"))))
	nginx := launch(t, daemonCommand(t, "nginx", "-p", dir, "-e", "stderr", "-c", config))
	t.Cleanup(func() { nginx.signal(syscall.SIGTERM) })
	eventually(t, "nginx listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return address
}

// loginByWebSocket logs in as the browser page does, and sends these HTTP headers.
func loginByWebSocket(t *testing.T, address, name string, header http.Header) {
	t.Helper()
	options := &websocket.DialOptions{HTTPHeader: header}
	conn, _, err := websocket.Dial(t.Context(), "http://"+address+"/ws", options) //nolint:bodyclose // Dial owns the body.
	check(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	page := &pageSocket{&client{t: t, in: lineFrames{conn}, out: newRecording()}, conn}
	go page.record()
	page.frame("{}")
	page.login(name)
}

func TestTheNginxSnippetWorksWithAndWithoutAHostHeader(t *testing.T) {
	t.Parallel()
	address := startServer(t, "--trusted-proxies", loopback).behindNginx()
	loginByWebSocket(t, address, "Ann", http.Header{"Origin": {"http://" + address}})

	conn, err := net.Dial("tcp", address)
	check(t, err)
	defer conn.Close()
	check(t, conn.SetDeadline(time.Now().Add(patience)))
	// This request has no Host header, which is also what nginx sees under HTTP/3.
	_, err = io.WriteString(conn, "GET /healthz HTTP/1.0\r\n\r\n")
	check(t, err)
	answer, err := io.ReadAll(conn)
	check(t, err)
	contains(t, string(answer), "200 OK", `"ok"`)
}

func TestProxiesAndTheirHeadersAreReadAsTheyAreWritten(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--trusted-proxies", " 203.0.113.0/24, 127.0.0.1 ::1,", "--trusted-proxies", "192.0.2.1",
		"--origins", "a.example, b.example")
	for i, c := range [][2]string{
		{"198.51.100.8:51234", "198.51.100.8"},
		{"[2001:db8::8]:51234, 203.0.113.1:80", "2001:db8::8"},
		{"[2001:db8::9], 192.0.2.1", "2001:db8::9"},
	} {
		name := fmt.Sprint("Hero", i)
		loginByWebSocket(t, s.address("http"), name, http.Header{"X-Forwarded-For": {c[0]}, "Origin": {"https://b.example"}})
		s.requireAddress(name, c[1])
	}
}
