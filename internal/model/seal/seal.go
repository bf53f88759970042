// Package seal encrypts a value so that it can stand in a spec, which many may read. Anyone can seal to the
// namespace's public key. Only the manager can open the value, and only for the app that it was sealed for.
package seal

import (
	"bytes"
	"crypto/ecdh"
	"crypto/hmac"
	"crypto/hpke"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
)

// A sealed value is, in Base64, the ID of the key and then an HPKE message. The message is new each time, so it
// cannot be used to test a guess. The value is padded, so its length shows only roughly.
const (
	idLength = 4
	block    = 32
	// padStart ends the value, and zeros follow it.
	padStart = 0x80
	// Overhead is the most bytes that sealing adds to a value, before Base64: the ID, HPKE's key and tag, and the padding.
	Overhead = idLength + 32 + 16 + block
)

// The reasons for which a value cannot be opened.
var (
	ErrMalformed = errors.New("it is not a sealed value")
	ErrOtherKey  = errors.New("it was sealed with a key that this namespace does not have")
	ErrOtherApp  = errors.New("it was sealed for another preview, or has been altered")
)

func kem() hpke.KEM { return hpke.DHKEM(ecdh.X25519()) }

// Recipient is the app for which a value is sealed. It goes by name, so that a preview that is restarted keeps its values.
type Recipient struct{ Kind, Namespace, Name string }

func (r Recipient) info() []byte {
	return []byte(strings.Join([]string{"preview-operator sealed value", r.Kind, r.Namespace, r.Name, ""}, "\x00"))
}

// PublicKey seals values.
type PublicKey struct{ key hpke.PublicKey }

// ParsePublicKey reads what String has written.
func ParsePublicKey(text string) (PublicKey, error) {
	raw, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return PublicKey{}, err
	}
	key, err := kem().NewPublicKey(raw)
	return PublicKey{key}, err
}

func (p PublicKey) String() string { return base64.StdEncoding.EncodeToString(p.key.Bytes()) }

func (p PublicKey) id() []byte {
	sum := sha256.Sum256(p.key.Bytes())
	return sum[:idLength:idLength]
}

// Seal encrypts a value for one app.
func (p PublicKey) Seal(to Recipient, value []byte) (string, error) {
	padded := make([]byte, (len(value)/block+1)*block)
	padded[copy(padded, value)] = padStart
	message, err := hpke.Seal(p.key, hpke.HKDFSHA256(), hpke.AES256GCM(), to.info(), padded)
	if err != nil {
		return "", err
	}
	return base64.StdEncoding.EncodeToString(append(p.id(), message...)), nil
}

// Key opens values.
type Key struct {
	private        hpke.PrivateKey
	fingerprintKey []byte
}

const seedLength = 32

// NewSeed makes the secret from which a Key is derived.
func NewSeed() []byte {
	seed := make([]byte, seedLength)
	_, _ = rand.Read(seed) // It never fails.
	return seed
}

// NewKey derives the key of a seed.
func NewKey(seed []byte) (*Key, error) {
	if len(seed) != seedLength {
		return nil, fmt.Errorf("a sealing key has %d bytes, and this has %d", seedLength, len(seed))
	}
	private, err := kem().DeriveKeyPair(mac(seed, []byte("private key")))
	if err != nil {
		return nil, err
	}
	return &Key{private: private, fingerprintKey: mac(seed, []byte("fingerprints"))}, nil
}

func mac(key []byte, parts ...[]byte) []byte {
	sum := hmac.New(sha256.New, key)
	for _, part := range parts {
		sum.Write(part)
	}
	return sum.Sum(nil)
}

// Public is the key with which values are sealed for this one.
func (k *Key) Public() PublicKey { return PublicKey{k.private.PublicKey()} }

// Open decrypts a value that was sealed for the app. A nil Key opens nothing.
func (k *Key) Open(to Recipient, sealed string) ([]byte, error) {
	raw, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(sealed), ""))
	if err != nil || len(raw) < Overhead {
		return nil, ErrMalformed
	}
	if k == nil || !bytes.Equal(raw[:idLength], k.Public().id()) {
		return nil, ErrOtherKey
	}
	padded, err := hpke.Open(k.private, hpke.HKDFSHA256(), hpke.AES256GCM(), to.info(), raw[idLength:])
	if err != nil {
		return nil, ErrOtherApp
	}
	value, found := bytes.CutSuffix(bytes.TrimRight(padded, "\x00"), []byte{padStart})
	if !found {
		return nil, ErrMalformed
	}
	return value, nil
}

// Fingerprint is the same whenever an app has the same value. Without the key it says nothing about that value.
func (k *Key) Fingerprint(to Recipient, value []byte) string {
	return hex.EncodeToString(mac(k.fingerprintKey, to.info(), value))
}
