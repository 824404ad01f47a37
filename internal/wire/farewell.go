package wire

import (
	"errors"
	"strings"
)

// A Farewell is why a connection is being closed, in words for its player.
type Farewell string

func (f Farewell) Error() string { return string(f) }

// These farewells always have the same words.
const (
	TooSlow         Farewell = "Your connection has fallen too far behind, so it was closed."
	TakenOver       Farewell = "Your hero has logged in from somewhere else, so this connection is closed."
	Kicked          Farewell = "You have been kicked by an admin."
	LoginTimedOut   Farewell = "You took too long to answer. Connect again when you are ready."
	IdledOut        Farewell = "You have been idle for too long. Connect again when you are ready."
	ServerFault     Farewell = "A fault in the server has ended your connection. Please connect again."
	ShuttingDown    Farewell = "The server is shutting down. Come back soon."
	GatewayStopping Farewell = "This server is shutting down, but the world goes on. Connect again to resume a lasting hero."
)

const bannedPrefix = "You are banned from this server "

// Banned returns the farewell for a player who is banned.
func Banned(until int64) Farewell { return Farewell(bannedPrefix + UntilPhrase(until) + ".") }

// WithReason adds an admin's reason, if they gave one.
func (f Farewell) WithReason(reason string) Farewell { return f + Farewell(reasonSuffix(reason)) }

// DropCauses are the labels under which connections are counted when they end
// other than by choice. The last three are the limits that refuse a new one.
var DropCauses = []string{
	"link_lost", "too_slow", "taken_over", "kicked", "banned", "login_timeout", "idle", "fault", "shutdown", "other",
	"server_full", "address_full", "logins_full",
}

var causeByFarewell = map[Farewell]string{
	TooSlow: "too_slow", TakenOver: "taken_over", LoginTimedOut: "login_timeout",
	IdledOut: "idle", ServerFault: "fault", ShuttingDown: "shutdown", GatewayStopping: "shutdown",
}

// DropCause labels the error that ended a session.
func DropCause(err error) string {
	farewell, isFarewell := errors.AsType[Farewell](err)
	switch {
	case !isFarewell:
		return "link_lost"
	case causeByFarewell[farewell] != "":
		return causeByFarewell[farewell]
	case strings.HasPrefix(string(farewell), string(Kicked)):
		return "kicked"
	case strings.HasPrefix(string(farewell), bannedPrefix):
		return "banned"
	}
	return "other"
}

// ShouldReconnect reports whether a client that can reconnect by itself should do so, after its session ended with this error.
func ShouldReconnect(err error) bool {
	farewell, isFarewell := errors.AsType[Farewell](err)
	if !isFarewell {
		return err != nil
	}
	return farewell == TooSlow || farewell == ShuttingDown || farewell == GatewayStopping
}
