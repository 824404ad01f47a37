package server

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"catacomb/internal/client/display"
	"catacomb/internal/login/permit"
)

// algorithms are those that ssh-audit accepts and OpenSSH, PuTTY and Dropbear speak.
var algorithms = gossh.Config{
	KeyExchanges: []string{gossh.KeyExchangeMLKEM768X25519, gossh.KeyExchangeCurve25519, gossh.KeyExchangeDH16SHA512},
	Ciphers:      []string{gossh.CipherAES128GCM, gossh.CipherAES256GCM, gossh.CipherChaCha20Poly1305, gossh.CipherAES256CTR},
	MACs:         []string{gossh.HMACSHA256ETM, gossh.HMACSHA512ETM},
}

// newSSH returns what serves one SSH connection.
func (s *server) newSSH(ctx context.Context) (func(net.Conn, *pass), error) {
	key, err := s.hostKey(ctx)
	if err != nil {
		return nil, err
	}
	srv, err := wish.NewServer(
		wish.WithHostKeyPEM(key),
		wish.WithVersion("Catacomb"),
		// Everyone may come in. This handler also sees keys that are offered
		// and never proven, so only Session.PublicKey says who someone is.
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		// This admits a client with no key, and asks it nothing.
		wish.WithKeyboardInteractiveAuth(func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }),
	)
	if err != nil {
		return nil, fmt.Errorf("cannot use the host key: %w", err)
	}
	srv.Handler = s.serveSSHSession
	srv.HandshakeTimeout = s.config.LoginTimeout
	srv.ChannelHandlers = map[string]ssh.ChannelHandler{"session": serveChannel}
	srv.ServerConfigCallback = func(ssh.Context) *gossh.ServerConfig { return &gossh.ServerConfig{Config: algorithms} }
	srv.ConnCallback = func(ctx ssh.Context, conn net.Conn) net.Conn {
		ctx.SetValue(sshConnKey{}, conn)
		return conn
	}
	s.fingerprint = gossh.FingerprintSHA256(srv.HostSigners[0].PublicKey())

	return func(conn net.Conn, pass *pass) {
		c := newSSHConn(s.ctx, conn, pass, s.config.LoginTimeout)
		defer c.finish()
		srv.HandleConn(c)
	}, nil
}

// serveSSHSession runs in the goroutine that wish starts for a shell or a command.
func (s *server) serveSSHSession(sess ssh.Session) {
	channel := sess.Context().(*sshChannel)
	if !channel.conn.begin() {
		return
	}
	defer channel.conn.end()

	ctx, cancel := context.WithCancelCause(s.ctx)
	defer cancel(nil)
	defer context.AfterFunc(channel.open, func() { cancel(io.ErrClosedPipe) })()

	key := ""
	if proven := sess.PublicKey(); proven != nil {
		key = permit.Fingerprint(proven)
		if whole := gossh.FingerprintSHA256(proven); whole != key {
			if err := s.store.MergeKey(ctx, whole, key); err != nil {
				s.log.Error("cannot move a certificate's heroes to its key", "error", err)
			}
		}
	}
	if sess.RawCommand() != "" {
		var out bytes.Buffer
		input := upload{channel, s.config.LoginTimeout}
		err := s.runSSHCommand(ctx, sess.RawCommand(), permit.Caller{Key: key, Address: channel.conn.pass.address.String()}, input, &out)
		// A client that never takes its answer must not keep its place for ever.
		defer time.AfterFunc(s.config.LoginTimeout, func() { _ = channel.conn.Close() }).Stop()
		_, _ = out.WriteTo(sess)
		status := 0
		if err != nil {
			_, _ = fmt.Fprintln(sess.Stderr(), err)
			status = 1
		}
		_ = sess.Exit(status)
		return
	}
	conn := channel.conn.pass.conn("ssh")
	conn.Stream = channel.stream // not sess, which would rewrite line ends
	conn.Abort, conn.Display, conn.Key = func() { _ = channel.conn.Close() }, new(display.Plain), key
	if pty, _, ok := sess.Pty(); ok {
		size := display.Size{Cols: pty.Window.Width, Rows: pty.Window.Height}
		conn.Display = display.NewTerminal(size, environment(sess.Environ(), pty.Term))
		conn.Resizes = channel.resizes
	}
	_ = s.host.Serve(ctx, conn) // the session has logged how it ended
	_ = sess.Exit(0)
}

func environment(sent []string, terminal string) func(string) string {
	return func(name string) string {
		if name == "TERM" {
			return terminal
		}
		for _, pair := range sent {
			if value, found := strings.CutPrefix(pair, name+"="); found {
				return value
			}
		}
		return ""
	}
}

// refuseSSH sends a disconnect message in place of a handshake. It costs no
// cryptography, and clients print its reason.
func refuseSSH(w net.Conn, reason string) {
	const disconnect, tooManyConnections, block = 1, 12, 8
	payload := append([]byte{disconnect}, gossh.Marshal(struct {
		Code             uint32
		Reason, Language string
	}{tooManyConnections, reason, ""})...)
	padding := 2*block - (5+len(payload))%block

	packet := binary.BigEndian.AppendUint32([]byte("SSH-2.0-Catacomb\r\n"), uint32(1+len(payload)+padding))
	packet = append(append(packet, byte(padding)), payload...)
	_, _ = w.Write(append(packet, make([]byte, padding)...))
}
