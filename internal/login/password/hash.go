// Package password hashes passwords and slows those who guess them.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// A cost is argon2id's work. Each hash records its own, so today's can be raised.
type cost struct{ kibibytes, passes uint32 }

// today is OWASP's least for argon2id: 19 MiB and two passes on one thread.
var today = cost{19 << 10, 2}

const (
	costFormat = "m=%d,t=%d,p=1"
	keyLength  = 32
)

// ErrMalformed means that a stored hash cannot be checked.
var ErrMalformed = errors.New("the stored password hash is malformed")

// A Guard hashes and checks passwords. It hashes few at once, on at most half
// the processors, so that a crowd of logins costs little memory and delays no play.
type Guard struct {
	slots    chan struct{}
	failures failures
}

// NewGuard returns a guard that has seen no failures.
func NewGuard() *Guard {
	return &Guard{slots: make(chan struct{}, min(4, max(1, runtime.GOMAXPROCS(0)/2)))}
}

func (g *Guard) derive(ctx context.Context, password string, salt []byte, c cost) (string, error) {
	select {
	case g.slots <- struct{}{}:
		defer func() { <-g.slots }()
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	// Keyboards differ in how they spell an accent.
	key := argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.passes, c.kibibytes, 1, keyLength)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.kibibytes, c.passes, encode(salt), encode(key)), nil
}

// Hash returns what to store for a password, in the PHC string format.
func (g *Guard) Hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // never fails
	return g.derive(ctx, password, salt, today)
}

func (g *Guard) matches(ctx context.Context, hash, password string) (bool, error) {
	var c cost
	fields := strings.Split(hash, "$")
	if len(fields) != 6 {
		return false, ErrMalformed
	}
	_, badCost := fmt.Sscanf(fields[3], costFormat, &c.kibibytes, &c.passes)
	salt, badSalt := base64.RawStdEncoding.DecodeString(fields[4])
	if badCost != nil || badSalt != nil || c.passes < 1 || c.passes > 8*today.passes || c.kibibytes > 8*today.kibibytes {
		return false, ErrMalformed
	}
	again, err := g.derive(ctx, password, salt, c)
	return err == nil && subtle.ConstantTimeCompare([]byte(again), []byte(hash)) == 1, err
}
