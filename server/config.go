package server

import (
	"errors"
	"fmt"
	"net"
	"time"

	"catacomb/internal/admin"
)

// Config is everything an operator can set. Its tags declare each flag, with
// its environment variable and its default.
type Config struct {
	SSH    string `name:"ssh" env:"MUD_SSH" default:"localhost:2222" placeholder:"ADDR" group:"Listeners" help:"Where to listen for SSH, or off (${default})."`
	Telnet string `env:"MUD_TELNET" default:"localhost:2323" placeholder:"ADDR" group:"Listeners" help:"Where to listen for telnet, or off (${default})."`
	Public bool   `env:"MUD_PUBLIC" group:"Listeners" help:"Open the default ports on every interface, so that friends can join."`

	Size     int           `env:"MUD_SIZE" default:"7" placeholder:"N" group:"The game" help:"Rooms a side in the shared catacomb, 5 to 10 (${default})."`
	Seed     *int64        `env:"MUD_SEED" placeholder:"N" group:"The game" help:"Seed of the first shared catacomb (random)."`
	Pace     time.Duration `env:"MUD_PACE" default:"700ms" placeholder:"DURATION" group:"The game" help:"Time between combat rounds; 0 resolves a fight at once (${default})."`
	Capacity int           `env:"MUD_CAPACITY" default:"32" placeholder:"N" group:"The game" help:"Heroes in one shared zone (${default})."`
	Worlds   string        `env:"MUD_WORLDS" placeholder:"DIR" group:"The game" help:"Rooms files to offer beside the built-in world."`

	Data      string `env:"MUD_DATA" default:"${data}" placeholder:"DIR" group:"Operating" help:"Where the server keeps its files (${default})."`
	AdminKeys string `env:"MUD_ADMIN_KEYS" placeholder:"FILE" group:"Operating" help:"SSH keys of admins, in authorized_keys format."`

	MaxPerIP     int           `name:"max-per-ip" env:"MUD_MAX_PER_IP" default:"64" placeholder:"N" group:"Limits" help:"Connections from one address; 0 for no limit (${default})."`
	Rate         int           `env:"MUD_RATE" default:"20" placeholder:"N" group:"Limits" help:"Lines a second per hero, after a burst of 200; excess is delayed; 0 for no limit (${default})."`
	LoginTimeout time.Duration `env:"MUD_LOGIN_TIMEOUT" default:"1m" placeholder:"DURATION" group:"Limits" help:"Time for a handshake, and for each answer while logging in (${default})."`
	IdleTimeout  time.Duration `env:"MUD_IDLE_TIMEOUT" default:"2h" placeholder:"DURATION" group:"Limits" help:"Time without input before a player is disconnected; 0 for no limit (${default})."`
}

// off is the address of a listener that is not wanted.
const off = "off"

// Validate names the first setting that cannot work.
func (c *Config) Validate() error {
	for _, n := range []struct {
		flag  string
		value int64
	}{
		{"pace", int64(c.Pace)}, {"max-per-ip", int64(c.MaxPerIP)},
		{"rate", int64(c.Rate)}, {"idle-timeout", int64(c.IdleTimeout)},
	} {
		if n.value < 0 {
			return fmt.Errorf("--%s cannot be negative", n.flag)
		}
	}
	switch {
	case c.Capacity < 1:
		return errors.New("--capacity must be at least 1")
	case c.LoginTimeout <= 0:
		return errors.New("--login-timeout must be more than 0")
	}
	return admin.CheckSize(c.Size)
}

// bindAddress applies --public to an address that was left at its default.
func (c *Config) bindAddress(address, defaultPort string) string {
	if c.Public && address == net.JoinHostPort("localhost", defaultPort) {
		return ":" + defaultPort
	}
	return address
}
