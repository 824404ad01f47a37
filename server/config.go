package server

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/alecthomas/kong"

	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Config holds every setting of a server. Start from [DefaultConfig]. The tags tell the kong library each field's flag,
// environment variable and default. A field with no name tag gives its own name to its flag, so renaming the field
// renames the flag.
type Config struct {
	SSH       string `name:"ssh" env:"MUD_SSH" default:"usual" placeholder:"ADDR" group:"Listeners" help:"Where to listen for SSH, or off (localhost:2222)."`
	Telnet    string `env:"MUD_TELNET" default:"usual" placeholder:"ADDR" group:"Listeners" help:"Where to listen for telnet, or off (localhost:2323)."`
	HTTP      string `name:"http" env:"MUD_HTTP" default:"usual" placeholder:"ADDR" group:"Listeners" help:"Where to serve the browser client, /api and /healthz, or off (localhost:2280)."`
	HTTPS     string `name:"https" env:"MUD_HTTPS" default:"usual" placeholder:"ADDR" group:"Listeners" help:"Where to serve all that over TLS (off, or :443 with --domain)."`
	TelnetTLS string `name:"telnet-tls" env:"MUD_TELNET_TLS" default:"off" placeholder:"ADDR" group:"Listeners" help:"Where to listen for telnet over TLS (${default})."`
	TLSCert   string `name:"tls-cert" env:"MUD_TLS_CERT" placeholder:"FILE" group:"Listeners" help:"The certificate chain for --https and --telnet-tls, in PEM; read again when it changes."`
	TLSKey    string `name:"tls-key" env:"MUD_TLS_KEY" placeholder:"FILE" group:"Listeners" help:"Its private key."`
	Domain    string `env:"MUD_DOMAIN" placeholder:"NAME" group:"Listeners" help:"Serve HTTPS under this name, with a certificate that renews itself. This accepts the certificate authority's terms."`
	ACME      string `name:"acme" env:"MUD_ACME" default:"https://acme-v02.api.letsencrypt.org/directory" placeholder:"URL" group:"Listeners" help:"The certificate authority for --domain (Let's Encrypt)."`
	Metrics   string `env:"MUD_METRICS" default:"off" placeholder:"ADDR" group:"Listeners" help:"Where to serve Prometheus /metrics and pprof; keep it private (${default})."`
	Public    bool   `env:"MUD_PUBLIC" group:"Listeners" help:"Open the default ports on every interface, so that friends can join. An address that you give stays as it is."`

	// A program may assign a []AddressRange to ProxyProtocol and to TrustedProxies.
	ProxyProtocol  ranges   `env:"MUD_PROXY_PROTOCOL" placeholder:"CIDR" group:"Behind a proxy" help:"Peers that must start SSH and telnet with a PROXY header, which is believed."`
	TrustedProxies ranges   `env:"MUD_TRUSTED_PROXIES" placeholder:"CIDR" group:"Behind a proxy" help:"Peers whose X-Forwarded-For is believed."`
	Origins        []string `env:"MUD_ORIGINS" placeholder:"HOST" group:"Behind a proxy" help:"Hosts of pages that may open the WebSocket, besides the one it is asked for."`

	Name     string        `env:"MUD_NAME" placeholder:"TEXT" group:"The game" help:"What players and listings see this server called (Catacomb)."`
	MOTD     string        `name:"motd" env:"MUD_MOTD" placeholder:"FILE" group:"The game" help:"A text that each player is shown as they come in; an edit shows at once."`
	Size     int           `env:"MUD_SIZE" default:"7" placeholder:"N" group:"The game" help:"Rooms a side in the shared catacomb, 5 to 10 (${default})."`
	Seed     *int64        `env:"MUD_SEED" placeholder:"N" group:"The game" help:"Seed of the first game of each kind (random)."`
	Pace     time.Duration `env:"MUD_PACE" default:"700ms" placeholder:"DURATION" group:"The game" help:"Time between combat rounds; 0 resolves a fight at once (${default})."`
	Capacity int           `env:"MUD_CAPACITY" default:"32" placeholder:"N" group:"The game" help:"Heroes in one shared zone (${default})."`
	Worlds   string        `env:"MUD_WORLDS" placeholder:"DIR" group:"The game" help:"Realms, classic worlds and rooms files to offer beside the built-in world."`
	Games    []string      `env:"MUD_GAMES" placeholder:"NAME" group:"The game" help:"The built-in games to offer, of catacomb, private, daily, arena, descent, belfry and realm; or none (all)."`
	Start    string        `env:"MUD_START" placeholder:"NAME" group:"The game" help:"The realm or other world in which newcomers start (the catacomb)."`
	Builders string        `env:"MUD_BUILDERS" enum:"named,all" default:"named" placeholder:"WHO" group:"The game" help:"Who may build realms in the game: named, by an admin; or all lasting heroes, within quotas and subject to approval (${default})."`

	Data       string `env:"MUD_DATA" default:"${data}" placeholder:"DIR" group:"Operating" help:"Where the server keeps its files (${default})."`
	Backups    int    `env:"MUD_BACKUPS" default:"7" placeholder:"N" group:"Operating" help:"Daily backups to keep in the data directory; 0 makes none (${default})."`
	AdminKeys  string `env:"MUD_ADMIN_KEYS" placeholder:"FILE" group:"Operating" help:"SSH keys of admins, in authorized_keys format."`
	InviteOnly bool   `env:"MUD_INVITE_ONLY" group:"Operating" help:"Admit only lasting heroes, admins, and those whom an admin allows."`

	NATS      string `name:"nats" env:"MUD_NATS" placeholder:"URL" group:"Several machines" help:"Run as one node of several, which meet at this NATS server."`
	Database  string `env:"MUD_DATABASE" placeholder:"URL" group:"Several machines" help:"The PostgreSQL database that they share."`
	Role      string `env:"MUD_ROLE" enum:"gateway,world,all" default:"all" placeholder:"ROLE" group:"Several machines" help:"gateway holds connections, world holds zones, all does both (${default})."`
	NATSCreds string `name:"nats-creds" env:"MUD_NATS_CREDS" placeholder:"FILE" group:"Several machines" help:"NATS credentials."`
	NATSCA    string `name:"nats-ca" env:"MUD_NATS_CA" placeholder:"FILE" group:"Several machines" help:"The authority that signed the NATS server's certificate."`
	NATSCert  string `name:"nats-cert" env:"MUD_NATS_CERT" placeholder:"FILE" group:"Several machines" help:"This node's certificate, if NATS asks for one."`
	NATSKey   string `name:"nats-key" env:"MUD_NATS_KEY" placeholder:"FILE" group:"Several machines" help:"Its private key."`

	MaxConnections int           `env:"MUD_MAX_CONNECTIONS" default:"16384" placeholder:"N" group:"Limits" help:"Connections in all; 0 for no limit (${default})."`
	MaxPerIP       int           `name:"max-per-ip" env:"MUD_MAX_PER_IP" default:"64" placeholder:"N" group:"Limits" help:"Connections from one address, which may also keep twice that many new heroes an hour; 0 for no limit (${default})."`
	MaxLogins      int           `env:"MUD_MAX_LOGINS" default:"4096" placeholder:"N" group:"Limits" help:"Connections that have not yet logged in; 0 for no limit (${default})."`
	Rate           int           `env:"MUD_RATE" default:"20" placeholder:"N" group:"Limits" help:"Lines a second per hero, after a burst of 200; excess is delayed; 0 for no limit, on talk too (${default})."`
	LoginTimeout   time.Duration `env:"MUD_LOGIN_TIMEOUT" default:"1m" placeholder:"DURATION" group:"Limits" help:"Time for a handshake, and for each answer while logging in (${default})."`
	IdleTimeout    time.Duration `env:"MUD_IDLE_TIMEOUT" default:"2h" placeholder:"DURATION" group:"Limits" help:"Time without input before a player is disconnected; 0 for no limit (${default})."`

	// Restartable allows mud admin restart, which runs this program again with the same arguments. The program must then call [Run] once,
	// and exit when that returns.
	Restartable bool `kong:"-"`
}

// A listener's address may be one of these words instead of HOST:PORT.
const (
	// addressOff turns the listener off.
	addressOff = "off"
	// addressDefault marks an address that the operator has not set. The default cannot simply be localhost:PORT,
	// because --public must never widen an address that the operator has written.
	addressDefault = "usual"
)

// These are the values of Config.Role, apart from the default, "all".
const (
	gatewayRole = "gateway"
	worldRole   = "world"
)

const (
	productName   = "Catacomb"
	maxNameLength = 60
)

// DefaultConfig returns the settings of mud serve with no flags. It reads no environment variables, so it leaves Data
// empty for the caller to set.
func DefaultConfig() Config {
	var config Config
	parser := kong.Must(&config, kong.Vars{"data": ""})
	for _, flag := range parser.Model.Flags {
		flag.Envs = nil
		flag.Tag.Envs = nil
	}
	if _, err := parser.Parse(nil); err != nil {
		panic(err) // Only a mistake in the tags of Config can cause this error.
	}
	return config
}

// Validate returns an error that names the first setting that cannot work.
func (c *Config) Validate() error {
	numbers := []struct {
		flag  string
		value int64
	}{
		{"pace", int64(c.Pace)},
		{"backups", int64(c.Backups)},
		{"max-connections", int64(c.MaxConnections)},
		{"max-per-ip", int64(c.MaxPerIP)},
		{"max-logins", int64(c.MaxLogins)},
		{"rate", int64(c.Rate)},
		{"idle-timeout", int64(c.IdleTimeout)},
	}
	for _, number := range numbers {
		if number.value < 0 {
			return fmt.Errorf("--%s cannot be negative", number.flag)
		}
	}
	if err := c.validateTLS(); err != nil {
		return err
	}
	switch {
	case c.Capacity < 1:
		return errors.New("--capacity must be at least 1")
	case c.LoginTimeout <= 0:
		return errors.New("--login-timeout must be more than 0")
	case utf8.RuneCountInString(c.Name) > maxNameLength || text.Clean(c.Name) != c.Name:
		return fmt.Errorf("--name is one line of plain text, of at most %d characters", maxNameLength)
	case c.isClustered() && c.Database == "":
		return errors.New("--nats needs --database, since the nodes cannot share SQLite")
	case !c.isClustered() && c.Database != "":
		return errors.New("--database needs --nats; a lone server keeps its data in SQLite")
	case !c.isClustered() && (c.Role == gatewayRole || c.Role == worldRole):
		return errors.New("--role needs --nats and --database")
	}
	return admin.CheckSize(c.Size)
}

func (c *Config) validateTLS() error {
	hasCertificate := c.TLSCert != "" && c.TLSKey != "" || c.Domain != ""
	switch {
	case isOn(c.TelnetTLS) && !hasCertificate:
		return errors.New("--telnet-tls needs --tls-cert and --tls-key, or --domain")
	case isOn(c.httpsAddress()) && !hasCertificate:
		return errors.New("--https needs --tls-cert and --tls-key, or --domain")
	case c.Domain == "":
		return nil
	case c.TLSCert != "" || c.TLSKey != "":
		return errors.New("--domain gets its own certificate; leave out --tls-cert and --tls-key")
	case !isOn(c.HTTPS):
		return errors.New("--domain needs --https, since the certificate authority checks the name there")
	}
	_, err := asciiDomain(c.Domain)
	return err
}

// httpsAddress is open to every interface with --domain, even without --public, because the certificate authority must reach it.
func (c *Config) httpsAddress() string {
	switch {
	case c.HTTPS != addressDefault:
		return c.HTTPS
	case c.Domain != "" && c.Role != worldRole:
		return ":443"
	}
	return addressOff
}

// isClustered reports whether this server is a node of a cluster, and not a standalone server.
func (c *Config) isClustered() bool { return c.NATS != "" }

func (c *Config) limitsRate() bool { return c.Rate != 0 }

// displayName returns the name that players and MUD listings see.
func (c *Config) displayName() string { return cmp.Or(c.Name, productName) }

// farewell returns what the players are told when this server stops.
func (c *Config) farewell() wire.Farewell {
	if c.isClustered() {
		return wire.GatewayStopping
	}
	return wire.ShuttingDown
}

func isOn(address string) bool { return address != addressOff && address != "" }

// bindAddress returns the address to listen on. --role and --public affect only an address that was left at its
// default.
func (c *Config) bindAddress(address, defaultPort string) string {
	switch {
	case address != addressDefault:
		return address
	case c.Role == worldRole:
		return addressOff
	case c.Public:
		return ":" + defaultPort
	}
	return net.JoinHostPort("localhost", defaultPort)
}

// ranges is a list of address ranges that can be read from a flag.
type ranges []AddressRange

// UnmarshalText appends to the list, so that a flag may be given more than once.
func (list *ranges) UnmarshalText(typed []byte) error {
	for _, item := range splitList(string(typed)) {
		var r AddressRange
		if err := r.UnmarshalText([]byte(item)); err != nil {
			return err
		}
		*list = append(*list, r)
	}
	return nil
}

// splitList splits each list at commas and spaces, and returns all the items.
func splitList(lists ...string) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(lists, ","), ",", " "))
}

// An AddressRange is a range of IP addresses, such as those of some proxies. Convert a [netip.Prefix] to make one.
type AddressRange netip.Prefix

// UnmarshalText reads one address, or a range such as 10.0.0.0/8.
func (r *AddressRange) UnmarshalText(typed []byte) error {
	prefix, err := netip.ParsePrefix(string(typed))
	if address, addressErr := netip.ParseAddr(string(typed)); addressErr == nil {
		prefix, err = address.Prefix(address.BitLen())
	}
	if err != nil {
		return fmt.Errorf("%q is not an address, or a range such as 10.0.0.0/8", typed)
	}
	*r = AddressRange(prefix)
	return nil
}

func (list ranges) contains(address netip.Addr) bool {
	return slices.ContainsFunc(list, func(r AddressRange) bool { return admin.UnmapPrefix(netip.Prefix(r)).Contains(address) })
}
