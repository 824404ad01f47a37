package server

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"strings"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"catacomb/internal/client/display"
	"catacomb/internal/login/permit"
	"catacomb/server/internal/connlimit"
	"catacomb/server/internal/datadir"
)

// hostKeySecret is the name under which a cluster keeps its host key in the database.
const hostKeySecret = "host key"

// sshAlgorithms lists the algorithms that ssh-audit accepts and that OpenSSH, PuTTY and Dropbear support.
var sshAlgorithms = gossh.Config{
	KeyExchanges: []string{gossh.KeyExchangeMLKEM768X25519, gossh.KeyExchangeCurve25519, gossh.KeyExchangeDH16SHA512},
	Ciphers:      []string{gossh.CipherAES128GCM, gossh.CipherAES256GCM, gossh.CipherChaCha20Poly1305, gossh.CipherAES256CTR},
	MACs:         []string{gossh.HMACSHA256ETM, gossh.HMACSHA512ETM},
}

// An sshServer serves the shells and commands that SSH clients ask for.
type sshServer struct{ *services }

// newSSHServer returns the function that serves one SSH connection.
func (s *server) newSSHServer(ctx context.Context) (serveFunc, error) {
	key, err := s.hostKey(ctx)
	if err != nil {
		return nil, err
	}
	srv, err := wish.NewServer(
		wish.WithHostKeyPEM(key),
		wish.WithVersion("Catacomb"),
		// Every key is accepted. This callback also sees keys that a client offers and never proves, so only
		// Session.PublicKey may be used to identify a player.
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		// A client that has no key is admitted without being asked anything.
		wish.WithKeyboardInteractiveAuth(func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }),
	)
	if err != nil {
		return nil, fmt.Errorf("cannot use the host key: %w", err)
	}
	srv.Handler = sshServer{s.services}.serveSSHSession
	srv.HandshakeTimeout = s.config.LoginTimeout
	srv.ChannelHandlers = map[string]ssh.ChannelHandler{"session": serveChannel}
	srv.ServerConfigCallback = func(ssh.Context) *gossh.ServerConfig { return &gossh.ServerConfig{Config: sshAlgorithms} }
	srv.ConnCallback = func(ctx ssh.Context, conn net.Conn) net.Conn {
		ctx.SetValue(sshConnKey{}, conn)
		return conn
	}
	s.hostKeyFingerprint = gossh.FingerprintSHA256(srv.HostSigners[0].PublicKey())

	return func(conn net.Conn, slot *connlimit.Slot) {
		c := newSSHConn(s.connCtx, conn, slot, s.config.LoginTimeout)
		defer c.finish()
		srv.HandleConn(c)
	}, nil
}

// hostKey returns the SSH host key in PEM. A cluster keeps the key of its first node in the database, so that every
// gateway presents the same key.
func (s *server) hostKey(ctx context.Context) ([]byte, error) {
	if s.hadDatabase {
		datadir.WarnIfHostKeyMissing(s.config.Data, s.log)
	}
	key, err := datadir.HostKey(s.config.Data)
	if err == nil && s.config.isClustered() {
		return s.store.EnsureSecret(ctx, hostKeySecret, key)
	}
	return key, err
}

// serveSSHSession serves one shell or one command, on the goroutine that the SSH library starts for it.
func (s sshServer) serveSSHSession(sess ssh.Session) {
	channel := sess.Context().(*sshChannel)
	if !channel.conn.beginSession() {
		return
	}
	defer channel.conn.endSession()

	ctx, cancel := context.WithCancelCause(s.connCtx)
	defer cancel(nil)
	stopWatching := context.AfterFunc(channel.lifetime, func() { cancel(io.ErrClosedPipe) })
	defer stopWatching()

	fingerprint := s.identifyKey(ctx, sess.PublicKey())
	if sess.RawCommand() != "" {
		s.serveSSHCommand(ctx, sess, channel, fingerprint)
		return
	}
	conn := newSessionConn("ssh", channel.conn.slot)
	conn.Stream = channel.stream // Writing through sess would rewrite the line endings.
	conn.Abort = func() { _ = channel.conn.Close() }
	conn.Display = new(display.Plain)
	conn.Key = fingerprint
	if pty, _, hasPty := sess.Pty(); hasPty {
		size := display.Size{Cols: pty.Window.Width, Rows: pty.Window.Height}
		conn.Display = display.NewTerminal(size, clientGetenv(sess.Environ(), pty.Term))
		conn.Resizes = channel.resizes
	}
	_ = s.serveSession(ctx, &conn) // The session logs how it ended.
	_ = sess.Exit(0)
}

// identifyKey returns the fingerprint of the key that a client has proven, or "" if the client has no key.
// The database may hold heroes under the fingerprint of a whole certificate. They are moved to the key inside it.
func (s sshServer) identifyKey(ctx context.Context, key ssh.PublicKey) string {
	if key == nil {
		return ""
	}
	fingerprint := permit.Fingerprint(key)
	if ofCertificate := gossh.FingerprintSHA256(key); ofCertificate != fingerprint {
		if err := s.store.MergeKey(ctx, ofCertificate, fingerprint); err != nil {
			s.log.Error("cannot move a certificate's heroes to its key", "error", err)
		}
	}
	return fingerprint
}

// clientGetenv returns a function like os.Getenv, for the NAME=VALUE pairs and the terminal type that a client has sent.
func clientGetenv(environ []string, terminal string) func(string) string {
	return func(name string) string {
		if name == "TERM" {
			return terminal
		}
		for _, pair := range environ {
			if value, found := strings.CutPrefix(pair, name+"="); found {
				return value
			}
		}
		return ""
	}
}

// refuseSSH sends an SSH disconnect message in place of a handshake. That needs no cryptography, and clients print the
// reason. RFC 4253 describes the packet.
func refuseSSH(conn net.Conn, reason string) {
	const (
		disconnectMessage  = 1
		tooManyConnections = 12
		blockSize          = 8
		// The header has four bytes for the length of the packet, and one for the length of the padding.
		headerSize = 5
	)
	message := struct {
		Code             uint32
		Reason, Language string
	}{Code: tooManyConnections, Reason: reason}
	payload := append([]byte{disconnectMessage}, gossh.Marshal(message)...)
	padding := 2*blockSize - (headerSize+len(payload))%blockSize

	out := []byte("SSH-2.0-Catacomb\r\n")
	out = binary.BigEndian.AppendUint32(out, uint32(1+len(payload)+padding))
	out = append(out, byte(padding))
	out = append(out, payload...)
	out = append(out, make([]byte, padding)...)
	_, _ = conn.Write(out)
}
