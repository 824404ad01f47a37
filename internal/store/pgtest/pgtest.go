// Package pgtest runs a private PostgreSQL on loopback, for tests and benchmarks.
package pgtest

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // This import registers the driver.
)

// ErrMissing means that PostgreSQL is not installed.
var ErrMissing = errors.New("PostgreSQL is not installed (on Debian: apt-get install postgresql)")

// Password is the password of the server's only user.
const Password = "pg-secret-word"

// A Server is one postgres process and its files.
type Server struct {
	bin, dir, port string
	runAs          *syscall.SysProcAttr
	process        *exec.Cmd
	databases      atomic.Int64
}

// Start makes a new cluster of databases, and serves it.
func Start() (*Server, error) {
	s := new(Server)
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if path, err := exec.LookPath("initdb"); err == nil {
		found = append(found, path)
	}
	if len(found) == 0 {
		return nil, ErrMissing
	}
	s.bin = filepath.Dir(found[len(found)-1])
	err := s.initialize()
	if err == nil {
		err = s.Resume()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) initialize() (err error) {
	// The folder is in /tmp because the unprivileged user may have no access to TMPDIR.
	s.dir, err = os.MkdirTemp("/tmp", "pgtest")
	if err != nil {
		return err
	}
	s.runAs, err = unprivileged(s.dir)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(s.dir, "password"), []byte(Password), 0o644); err != nil {
		return err
	}
	initdb := s.command("initdb", "-D", "data", "-U", "mud", "-A", "password", "--pwfile=password", "-E", "UTF8", "--locale=C", "-N")
	if out, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w: %s", err, out)
	}
	port, err := SparePort()
	s.port = strconv.Itoa(port)
	return err
}

// SparePort returns a free loopback port. The port is below the range that the system assigns by itself, so it is still
// free when a stopped server starts again.
func SparePort() (port int, err error) {
	for range 100 {
		port = 10_000 + rand.IntN(20_000)
		var free net.Listener
		free, err = net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
		if err == nil {
			return port, free.Close()
		}
	}
	return 0, err
}

func (s *Server) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.bin, name), args...)
	cmd.Dir = s.dir
	cmd.SysProcAttr = s.runAs
	return cmd
}

func (s *Server) url(database string) string {
	return "postgres://mud:" + Password + "@127.0.0.1:" + s.port + "/" + database + "?sslmode=disable"
}

func (s *Server) exec(statement string) error {
	db, err := sql.Open("pgx", s.url("postgres"))
	if err == nil {
		_, err = db.ExecContext(context.Background(), statement)
		err = errors.Join(err, db.Close())
	}
	return err
}

// Resume starts the server again after Stop, and returns once it answers.
func (s *Server) Resume() (err error) {
	s.process = s.command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", s.port, "-k", "", "-N", "600")
	if err := s.process.Start(); err != nil {
		s.process = nil
		return err
	}
	for range 1500 {
		err = s.exec("SELECT 1")
		if err == nil {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return err
}

// NewDatabase returns the URL of an empty database.
func (s *Server) NewDatabase() (string, error) {
	name := "mud" + strconv.FormatInt(s.databases.Add(1), 10)
	return s.url(name), s.exec("CREATE DATABASE " + name)
}

// Stop disconnects every client and stops the server, but keeps its files.
func (s *Server) Stop() {
	if s.process != nil {
		// Signal fails only if the process has already ended.
		_ = s.process.Process.Signal(os.Interrupt)
		_ = s.process.Wait()
		s.process = nil
	}
}

// Close stops the server and removes its files.
func (s *Server) Close() {
	s.Stop()
	_ = os.RemoveAll(s.dir)
}
