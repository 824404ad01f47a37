// Package control is the socket in the data directory through which
// mud admin reaches a running server: one JSON request, one JSON response.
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
	Dir  string   `json:"dir"` // the caller's working directory
}

// A Response is what it printed, and how it failed.
type Response struct {
	Output string `json:"output"`
	Error  string `json:"error,omitempty"`
}

// The socket has a folder of its own, so that it is private from the moment it
// exists, whatever the mode of the data directory.
const folder, socket = "control", "mud.sock"

// Listen opens the socket. The caller must hold the data directory's lock,
// since a socket found there is taken for a dead server's.
func Listen(dataDir string) (net.Listener, error) {
	dir := filepath.Join(dataDir, folder)
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o700)); err != nil {
		return nil, err
	}
	path, done := shortPath(dir)
	defer done()
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path, Net: "unix"})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false) // by then a short path names something else
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// Remove clears the socket away, once its listener is closed.
func Remove(dataDir string) error { return os.RemoveAll(filepath.Join(dataDir, folder)) }

// shortPath names the socket within the hundred or so bytes that the system
// allows. On Linux a deep folder is reached through an open descriptor.
func shortPath(dir string) (path string, done func()) {
	path = filepath.Join(dir, socket)
	if _, err := os.Stat("/proc/self/fd"); len(path) > 100 && err == nil {
		if f, err := os.Open(dir); err == nil {
			return filepath.Join("/proc/self/fd", strconv.Itoa(int(f.Fd())), socket), func() { _ = f.Close() }
		}
	}
	return path, func() {}
}

// Call sends a request to the server that runs on a data directory.
func Call(ctx context.Context, dataDir string, request Request) (response Response, err error) {
	path, done := shortPath(filepath.Join(dataDir, folder))
	defer done()
	conn, err := new(net.Dialer).DialContext(ctx, "unix", path)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return response, fmt.Errorf("no permission to reach the server in %s; run this as the user who runs the server", dataDir)
	case err != nil:
		return response, fmt.Errorf("no server is running in %s; start one with `mud serve`, or give its directory with --data", dataDir)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	err = json.NewEncoder(conn).Encode(request)
	if err == nil {
		err = json.NewDecoder(conn).Decode(&response)
	}
	if err != nil {
		return response, fmt.Errorf("the server did not answer (%w); look at its log", err)
	}
	return response, nil
}
