package workload

import (
	"path"
	"slices"
	"strings"
)

// These tell a database and a cache by the port that it listens on, or else by its image.
var (
	databasePorts, databaseImages = []int32{1433, 1521, 3306, 5432, 5984, 9042, 26257, 27017}, []string{"postgres", "postgresql", "postgis", "pgvector", "timescaledb", "mysql", "mariadb", "mongo", "mongodb"}
	cachePorts, cacheImages       = []int32{6379, 11211}, []string{"redis", "valkey", "keydb", "dragonfly", "memcached"}
)

// Databases picks the dependencies in which an app most likely keeps its rows. Those are the well-known databases,
// with a volume or without. Where there is none, they are the dependencies that have a volume and are no well-known cache.
func Databases(all []Workload) []Workload {
	var known, others []Workload
	for _, w := range all {
		switch {
		case w.Role != Dependency:
		case w.isKnownAs(databasePorts, databaseImages):
			known = append(known, w)
		case w.OwnsData() && !w.isKnownAs(cachePorts, cacheImages):
			others = append(others, w)
		}
	}
	if known != nil {
		return known
	}
	return others
}

func (w Workload) isKnownAs(ports []int32, images []string) bool {
	if slices.Contains(ports, w.Port) {
		return true
	}
	name, _, _ := strings.Cut(strings.ReplaceAll(path.Base(w.Image), "@", ":"), ":")
	return slices.Contains(images, name)
}
