// Package control owns the Unix sockets in the data directory, on which the server listens. One is for mud admin, and each connection
// to it carries one JSON request and one JSON response. The other is for the relays that a restart leaves.
package control

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
)

// A Request is one admin command.
type Request struct {
	Args []string `json:"args"`
	// Dir is the caller's working directory.
	Dir string `json:"dir"`
}

// A Response holds what the command printed, and its error if it failed.
type Response struct {
	Output string `json:"output"`
	Error  string `json:"error,omitempty"`
}

// The sockets have a folder of their own, so that they are private from the moment they exist, whatever the permissions of the
// data directory are.
const socketDir = "control"

// These are the names of the sockets.
const (
	AdminSocket = "mud.sock"
	RelaySocket = "relay"
)

// MakeFolder prepares for Listen. The caller must hold the data directory's lock, because it deletes any sockets that are there.
func MakeFolder(dataDir string) error {
	removeErr := Remove(dataDir)
	return errors.Join(removeErr, os.Mkdir(filepath.Join(dataDir, socketDir), 0o700))
}

// Listen opens one of the sockets.
func Listen(dataDir, socket string) (net.Listener, error) {
	path, done := shortPath(dataDir, socket)
	defer done()
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path, Net: "unix"})
	if err != nil {
		return nil, err
	}
	// The listener must not delete its path when it closes, because by then a short path may name another file.
	listener.SetUnlinkOnClose(false)
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// Remove deletes the sockets. Call it after their listeners have been closed.
func Remove(dataDir string) error { return os.RemoveAll(filepath.Join(dataDir, socketDir)) }

// shortPath returns a path to the socket that fits the system's limit of about a hundred bytes. On Linux, it reaches a
// deep folder through an open file descriptor, so the path is valid only until done is called.
func shortPath(dataDir, socket string) (path string, done func()) {
	dir := filepath.Join(dataDir, socketDir)
	path = filepath.Join(dir, socket)
	if _, err := os.Stat("/proc/self/fd"); len(path) > 100 && err == nil {
		if f, err := os.Open(dir); err == nil {
			return filepath.Join("/proc/self/fd", strconv.Itoa(int(f.Fd())), socket), func() { _ = f.Close() }
		}
	}
	return path, func() {}
}

// Dial connects to one of the sockets.
func Dial(ctx context.Context, dataDir, socket string) (*net.UnixConn, error) {
	path, done := shortPath(dataDir, socket)
	defer done()
	conn, err := new(net.Dialer).DialContext(ctx, "unix", path)
	if err != nil {
		return nil, err
	}
	return conn.(*net.UnixConn), nil
}

// Call sends a request to the server that runs on a data directory.
func Call(ctx context.Context, dataDir string, request Request) (response Response, err error) {
	conn, err := Dial(ctx, dataDir, AdminSocket)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return response, fmt.Errorf("no permission to reach the server in %s; run this as the user who runs the server", dataDir)
	case err != nil:
		return response, fmt.Errorf("no server is running in %s; start one with `mud serve`, or give its directory with --data", dataDir)
	}
	defer conn.Close()
	stopWatching := context.AfterFunc(ctx, func() { _ = conn.Close() })
	defer stopWatching()
	err = json.NewEncoder(conn).Encode(request)
	if err == nil {
		err = json.NewDecoder(conn).Decode(&response)
	}
	if err != nil {
		return response, fmt.Errorf("the server did not answer (%w); look at its log", err)
	}
	return response, nil
}
