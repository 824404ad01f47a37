// Package handover passes a server's sockets to a new process. Package server decides when, and what each side does meanwhile.
//
//	old process                    new process
//	StartSuccessor     ── offer ──►  Inherit
//	                               (tries its configuration, worlds and migration)
//	                   ◄─ ready ──   AwaitTurn
//	(saves, and unlocks the data)
//	Proceed            ─ proceed ─►
//	                               (starts the world, and resumes the sessions)
//	                   ◄─ serving ─  Serving
//
// The first process is the one that a shell, systemd or a container is waiting for, so it does not exit until the last server does.
// It holds one end of a socket, the lifeline, and each server passes the other end on to the next.
package handover

import (
	"encoding/json"
	"errors"
	"net"
	"os"
)

// protocol covers these messages, the frames of package relay and the state of a suspended session.
// Raise it only for a change that the previous release cannot read. The operator must then stop the server to upgrade.
const protocol = 1

// variable is set in the environment of a process that is to take over.
const variable = "CATACOMB_HANDOVER"

// A successor is started with these file descriptors. Its standard error is a pipe until it is ready, so that the operator who asked
// for the restart can be shown why it has failed.
const (
	channelFD = iota + 3
	lifelineFD
	stderrFD
	firstListenerFD
)

// ErrUnsupported means that the system cannot pass sockets to another process.
var ErrUnsupported = errors.New("this system cannot restart a server without disconnecting its players; shut it down and start it again")

// A Socket is a listening socket that passes from one process to the next.
type Socket struct {
	// Flag is the flag that set the socket's address, and Address is the value that it had.
	Flag    string `json:"flag"`
	Address string `json:"address"`
	// Port is 0 for a Unix socket.
	Port int      `json:"port,omitempty"`
	File *os.File `json:"-"`
}

// An Offer is what a server leaves to its successor.
type Offer struct {
	Protocol int `json:"protocol"`
	// DataDir is an absolute path.
	DataDir     string   `json:"data"`
	IsClustered bool     `json:"clustered,omitempty"`
	Sockets     []Socket `json:"sockets"`
}

// Readiness is a successor's answer to an offer.
type Readiness struct {
	Version string `json:"version"`
	// Kept has the Flag of each socket that the successor will use. The others must be closed, because it may want their ports.
	Kept []string `json:"kept"`
}

type proceed struct {
	Sessions int `json:"sessions"`
}

// A channel carries JSON messages between a server and its successor.
type channel struct {
	*json.Encoder
	*json.Decoder
	conn *net.UnixConn
}

func newChannel(conn *net.UnixConn) channel {
	return channel{Encoder: json.NewEncoder(conn), Decoder: json.NewDecoder(conn), conn: conn}
}

// unixConn takes the place of a file that is one end of a socket pair.
func unixConn(file *os.File) (*net.UnixConn, error) {
	defer file.Close()
	conn, err := net.FileConn(file)
	if err != nil {
		return nil, err
	}
	return conn.(*net.UnixConn), nil
}
