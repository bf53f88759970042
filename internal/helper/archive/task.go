// Package archive copies a preview's volumes to a snapshot's store, and from there into new volumes.
//
// Send and Fetch run in pods that mount the volumes, and Store in the one that mounts the snapshot's claim. They speak HTTP.
// Each volume is one archive, whose stored format is described in format_linux.go.
package archive

import "path"

const (
	// Program is cmd/archive in the operator's image.
	Program = "/archive"
	// Port is the store's.
	Port = 8080
	// ReadyPath answers its probe without a token.
	ReadyPath = "/ready"
	// TokenVariable holds the token, which an argument would show to anyone who may read pods.
	TokenVariable = "PREVIEW_SNAPSHOT_TOKEN"
	// Mounts is the folder below which a container has its volumes.
	Mounts = "/.preview-files"
)

// Top is where the volume with this key is mounted.
func Top(key string) string { return path.Join(Mounts, key) }

// Kind sorts failures by their way out.
type Kind string

const (
	// NoRoom means that the volume which is written to is full.
	NoRoom Kind = "NoRoom"
	// Unreadable means that a file cannot be read, or is one that no archive may hold.
	Unreadable Kind = "Unreadable"
	// Damaged means that the stored archive is missing, cut, altered, or of an unknown version.
	Damaged Kind = "Damaged"
	// Refused means that the store has turned the request down.
	Refused Kind = "Refused"
	// Unreachable means that the store has not answered, or has stalled, for too long.
	Unreachable Kind = "Unreachable"
	// Unwritable means that a volume does not take the files, for another cause than room.
	Unwritable Kind = "Unwritable"
)

// The helper's exit codes. Another try cannot mend a failure with CodeFinal.
const (
	CodeFinal       = 3
	CodeUnreachable = 4
)

// Failure says why a volume was not copied.
type Failure struct {
	Kind Kind `json:"kind"`
	// Volume is the volume's key.
	Volume  string `json:"volume,omitempty"`
	Message string `json:"message"`
}

func (f *Failure) Error() string { return f.Message }

// Code is the exit code for the failure.
func (f *Failure) Code() int {
	if f.Kind == Unreachable {
		return CodeUnreachable
	}
	return CodeFinal
}

// Outcome is the termination message of a container that sends or fetches.
type Outcome struct {
	// Bytes holds, by key, the room that the files of each copied volume take.
	Bytes   map[string]int64 `json:"bytes,omitempty"`
	Failure *Failure         `json:"failure,omitempty"`
	// Shortfall is the first owner or attribute that could not be restored.
	Shortfall string `json:"shortfall,omitempty"`
}
