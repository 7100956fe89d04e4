package children

// additions returns what others have added to the lists, selectors, resources and data of an exclusive part.
func additions(live, wanted fields) fields {
	added := fields{}
	for name, value := range live {
		switch value := value.(type) {
		case []any:
			if exceeds(name, value, wanted[name]) {
				added[name] = value
			}
		case fields:
			wantedMap, _ := wanted[name].(fields)
			below := additions(value, wantedMap)
			for key, entry := range value {
				if _, ours := wantedMap[key]; !ours && isWhole(name) {
					below[key] = entry
				}
			}
			if len(below) > 0 {
				added[name] = below
			}
		}
	}
	return added
}

// isWhole reports whether a map of that name has no key that the server fills in, and none for others to use.
func isWhole(name string) bool {
	return isSelector(name) || name == "data" || name == "requests" || name == "limits"
}

// exceeds reports whether a live value has more than is wanted, apart from what the server fills in: it defaults
// only scalars and empty maps.
func exceeds(name string, live, wanted any) bool {
	switch live := live.(type) {
	case []any:
		wanted, _ := wanted.([]any)
		for i, item := range live {
			if i >= len(wanted) || exceeds("", item, wanted[i]) {
				return true
			}
		}
	case fields:
		wanted, isWanted := wanted.(fields)
		for key, value := range live {
			if !isWanted || isWhole(name) && wanted[key] == nil || exceeds(key, value, wanted[key]) {
				return true
			}
		}
	}
	return false
}

// nullAdditions makes a merge patch remove them. A list that the patch sets is replaced whole anyway.
func nullAdditions(patch, added fields) {
	for name, value := range added {
		wanted, stillSet := patch[name]
		wantedMap, isMap := wanted.(fields)
		if below, ok := value.(fields); ok && isMap {
			nullAdditions(wantedMap, below)
		} else if !stillSet {
			patch[name] = nil
		}
	}
}
