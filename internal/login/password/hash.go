// Package password hashes passwords, and slows down those who guess them. Sessions and the admin commands call it.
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

// A cost is how much work argon2id does. Each hash records its own cost, so currentCost can be raised at any time.
type cost struct{ kibibytes, passes uint32 }

// currentCost is the minimum that OWASP recommends for argon2id: 19 MiB and two passes on one thread.
var currentCost = cost{kibibytes: 19 << 10, passes: 2}

const (
	costFormat = "m=%d,t=%d,p=1"
	keyLength  = 32
)

// ErrMalformed means that a stored hash cannot be checked.
var ErrMalformed = errors.New("the stored password hash is malformed")

// A Guard hashes and checks passwords. It computes only a few hashes at once, on at most half of the processors, so
// that many logins at once use little memory and do not delay play.
type Guard struct {
	slots    chan struct{}
	failures failureLog
}

// NewGuard returns a guard that has seen no failures.
func NewGuard() *Guard {
	return &Guard{slots: make(chan struct{}, min(4, max(1, runtime.GOMAXPROCS(0)/2)))}
}

// derive waits for a free slot, and returns the hash of a password in the PHC string format.
func (g *Guard) derive(ctx context.Context, password string, salt []byte, c cost) (string, error) {
	select {
	case g.slots <- struct{}{}:
		defer func() { <-g.slots }()
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	// The password is normalised, because keyboards encode an accented letter in different ways.
	key := argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.passes, c.kibibytes, 1, keyLength)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.kibibytes, c.passes, encode(salt), encode(key)), nil
}

// Hash returns what to store for a password, in the PHC string format.
func (g *Guard) Hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // Read never fails.
	return g.derive(ctx, password, salt, currentCost)
}

func (g *Guard) matches(ctx context.Context, hash, password string) (bool, error) {
	var c cost
	fields := strings.Split(hash, "$")
	if len(fields) != 6 {
		return false, ErrMalformed
	}
	_, costErr := fmt.Sscanf(fields[3], costFormat, &c.kibibytes, &c.passes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(fields[4])
	// A damaged hash must not be able to demand unlimited time or memory.
	isCostInRange := c.passes >= 1 && c.passes <= 8*currentCost.passes && c.kibibytes <= 8*currentCost.kibibytes
	if costErr != nil || saltErr != nil || !isCostInRange {
		return false, ErrMalformed
	}
	computed, err := g.derive(ctx, password, salt, c)
	return err == nil && subtle.ConstantTimeCompare([]byte(computed), []byte(hash)) == 1, err
}
