// Package disk works on a volume's files through open folders, and follows no link. Fills and snapshots share it.
package disk

import "hash/crc32"

// Group is the one that every pod with a lasting volume is in.
const Group = 1000

// Access is a file's owner and mode.
type Access struct{ UID, GID, Mode uint32 }

// Sum adds data to a checksum of two CRCs, which processors compute faster than they copy. It is part of stored formats.
func Sum(sum uint64, data []byte) uint64 {
	high, low := uint32(sum>>32), uint32(sum) //nolint:gosec // Each half is one CRC.
	return uint64(crc32.Update(high, crc32.MakeTable(crc32.Castagnoli), data))<<32 | uint64(crc32.Update(low, crc32.IEEETable, data))
}
