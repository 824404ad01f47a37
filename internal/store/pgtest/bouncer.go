package pgtest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// ErrNoBouncer means that PgBouncer is not installed.
var ErrNoBouncer = errors.New("PgBouncer is not installed (on Debian: apt-get install pgbouncer)")

// bouncerConfig hands out sessions in turn, so that a test fails if its client relies on keeping the same session.
const bouncerConfig = `[databases]
* = host=127.0.0.1 port=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = plain
auth_file = users
pool_mode = %s
server_round_robin = 1
`

// StartBouncer starts a PgBouncer with the given pool_mode, and returns the URL that reaches a database through it.
func (s *Server) StartBouncer(database, mode string) (url string, stop func(), err error) {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer")
		if err != nil {
			return "", nil, ErrNoBouncer
		}
	}
	port, err := SparePort()
	config := filepath.Join(s.dir, mode+".ini")
	address := "127.0.0.1:" + strconv.Itoa(port)
	if err := errors.Join(err,
		os.WriteFile(filepath.Join(s.dir, "users"), fmt.Appendf(nil, "%q %q\n", "mud", Password), 0o644),
		os.WriteFile(config, fmt.Appendf(nil, bouncerConfig, s.port, port, mode), 0o644),
	); err != nil {
		return "", nil, err
	}
	cmd := exec.Command(program, config)
	cmd.Dir = s.dir
	cmd.SysProcAttr = s.runAs
	if err := cmd.Start(); err != nil {
		return "", nil, err
	}
	stop = func() {
		// Kill fails only if the process has already ended.
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	for range 1000 {
		var conn net.Conn
		conn, err = net.Dial("tcp", address)
		if err == nil {
			return strings.Replace(database, "127.0.0.1:"+s.port, address, 1), stop, conn.Close()
		}
		time.Sleep(20 * time.Millisecond)
	}
	stop()
	return "", nil, fmt.Errorf("PgBouncer did not start: %w", err)
}
