// Package control owns the Unix socket in the data directory. The server listens on it, and mud admin calls it. Each
// connection carries one JSON request and one JSON response.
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

// The socket has a folder of its own, so that it is private from the moment it exists, whatever the permissions of the
// data directory are.
const (
	socketDir  = "control"
	socketFile = "mud.sock"
)

// Listen opens the socket. The caller must hold the data directory's lock, because Listen deletes any socket that is
// already there.
func Listen(dataDir string) (net.Listener, error) {
	dir := filepath.Join(dataDir, socketDir)
	removeErr := os.RemoveAll(dir)
	mkdirErr := os.Mkdir(dir, 0o700)
	if err := errors.Join(removeErr, mkdirErr); err != nil {
		return nil, err
	}
	path, done := shortPath(dir)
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

// Remove deletes the socket. Call it after the listener has been closed.
func Remove(dataDir string) error { return os.RemoveAll(filepath.Join(dataDir, socketDir)) }

// shortPath returns a path to the socket that fits the system's limit of about a hundred bytes. On Linux, it reaches a
// deep folder through an open file descriptor, so the path is valid only until done is called.
func shortPath(dir string) (path string, done func()) {
	path = filepath.Join(dir, socketFile)
	if _, err := os.Stat("/proc/self/fd"); len(path) > 100 && err == nil {
		if f, err := os.Open(dir); err == nil {
			return filepath.Join("/proc/self/fd", strconv.Itoa(int(f.Fd())), socketFile), func() { _ = f.Close() }
		}
	}
	return path, func() {}
}

// Call sends a request to the server that runs on a data directory.
func Call(ctx context.Context, dataDir string, request Request) (response Response, err error) {
	path, done := shortPath(filepath.Join(dataDir, socketDir))
	defer done()
	conn, err := new(net.Dialer).DialContext(ctx, "unix", path)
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
