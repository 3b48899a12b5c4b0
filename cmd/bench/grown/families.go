package grown

import "math"

// The counts and chances in this file are those of each domain's largest test.

func blocksworld(p *problem) {
	blocks := p.objects("object", 488)
	p.init.add("arm-empty")
	for _, state := range []*atoms{&p.init, &p.goal} {
		order := p.shuffled(blocks)
		state.add("clear", order[0])
		for i, block := range order[:len(order)-1] {
			if p.IntN(12) > 0 {
				state.add("on", block, order[i+1])
			} else {
				state.add("on-table", block)
				state.add("clear", order[i+1])
			}
		}
		state.add("on-table", order[len(order)-1])
	}
}

func childsnack(p *problem) {
	children, tables := p.shuffled(p.objects("child", 292)), p.fixed("place", 3)
	breads, contents := p.shuffled(p.objects("bread-portion", 292)), p.shuffled(p.objects("content-portion", 292))
	for _, tray := range p.objects("tray", 10) {
		p.init.add("at", tray, "kitchen")
	}
	for _, sandwich := range p.objects("sandwich", 437) {
		p.init.add("notexist", sandwich)
	}
	for i, child := range children {
		p.init.add("at_kitchen_bread", breads[i])
		p.init.add("at_kitchen_content", contents[i])
		p.init.add("waiting", child, p.pick(tables))
		if i%2 == 0 {
			p.init.add("allergic_gluten", child)
			p.init.add("no_gluten_bread", breads[i])
			p.init.add("no_gluten_content", contents[i])
		} else {
			p.init.add("not_allergic_gluten", child)
		}
		p.goal.add("served", child)
	}
}

// deliveries puts each thing at one place, and wants it at another.
func deliveries(p *problem, things, places []string) {
	for _, thing := range things {
		from, to := p.two(places)
		p.init.add("at", thing, from)
		p.goal.add("at", thing, to)
	}
}

func ferry(p *problem) {
	cars, places := p.objects("car", 974), p.objects("location", 487)
	p.init.add("empty-ferry")
	p.init.add("at-ferry", p.pick(places))
	deliveries(p, cars, places)
}

// The floor grows in both directions, and has a robot for each column.
func floortile(p *problem) {
	rows, columns := times(34, math.Sqrt(p.factor))+1, times(28, math.Sqrt(p.factor))
	tiles, robots, colors := p.fixed("tile", rows*columns), p.fixed("robot", columns), p.fixed("color", 2)
	taken := map[string]bool{}
	for column, robot := range robots {
		tile := tiles[p.IntN(rows)*columns+column]
		taken[tile] = true
		p.init.add("robot-at", robot, tile)
		p.init.add("robot-has", robot, p.pick(colors))
	}
	for _, color := range colors {
		p.init.add("available-color", color)
	}
	for i, tile := range tiles {
		if !taken[tile] {
			p.init.add("clear", tile)
		}
		if i >= columns {
			p.init.add("up", tile, tiles[i-columns])
			p.init.add("down", tiles[i-columns], tile)
			p.goal.add("painted", tile, colors[(i/columns+i%columns)%2])
		}
		if i%columns > 0 {
			p.init.add("right", tile, tiles[i-1])
			p.init.add("left", tiles[i-1], tile)
		}
	}
}

func miconic(p *problem) {
	passengers, floors := p.objects("passenger", 485), p.objects("floor", 196)
	p.init.add("lift-at", p.pick(floors))
	for _, passenger := range passengers {
		from, to := p.two(floors)
		p.init.add("origin", passenger, from)
		p.init.add("destin", passenger, to)
		p.goal.add("served", passenger)
	}
	for i, floor := range floors {
		for _, higher := range floors[i+1:] {
			p.init.add("above", floor, higher)
		}
	}
}

// Each rover has a dense map of its own, so ten times the objects would make a file of
// 11 GB, far more than bfgp reads. Here the factor is that of the file.
func rovers(p *problem) {
	p.factor = math.Cbrt(p.factor)
	fleet, stores, waypoints := p.objects("rover", 30), p.objects("store", 30), p.objects("waypoint", 197)
	cameras, objectives, modes := p.objects("camera", 99), p.objects("objective", 236), p.fixed("mode", 3)
	p.init.add("at_lander", p.fixed("lander", 1)[0], p.pick(waypoints))
	for i, rover := range fleet {
		p.init.add("at", rover, p.pick(waypoints))
		p.init.add("store_of", stores[i], rover)
		p.init.add("empty", stores[i])
		p.init.add("equipped_for_imaging", rover)
	}
	p.network(waypoints, 0.5, func(a, b string, inTree bool) {
		p.init.add("visible", a, b)
		p.init.add("visible", b, a)
		for _, rover := range fleet {
			if inTree || p.Float64() < 0.31 {
				p.init.add("can_traverse", rover, a, b)
				p.init.add("can_traverse", rover, b, a)
			}
		}
	})
	for _, kind := range []string{"soil", "rock"} {
		for _, rover := range p.some(fleet, 0.2) {
			p.init.add("equipped_for_"+kind+"_analysis", rover)
		}
		samples := p.some(waypoints, 0.46)
		for _, waypoint := range samples {
			p.init.add("at_"+kind+"_sample", waypoint)
		}
		for _, waypoint := range p.some(samples, 0.5) {
			p.goal.add("communicated_"+kind+"_data", waypoint)
		}
	}
	for _, camera := range cameras {
		p.init.add("on_board", camera, p.pick(fleet))
		p.init.add("calibration_target", camera, p.pick(objectives))
	}
	for _, mode := range modes {
		for _, camera := range p.some(cameras, 0.7) {
			p.init.add("supports", camera, mode)
		}
	}
	for _, objective := range objectives {
		for _, waypoint := range p.some(waypoints, 0.48) {
			p.init.add("visible_from", objective, waypoint)
		}
		for _, mode := range p.some(modes, 0.85) {
			p.goal.add("communicated_image_data", objective, mode)
		}
	}
}

func satellite(p *problem) {
	satellites, instruments := p.objects("satellite", 99), p.objects("instrument", 195)
	modes, directions := p.objects("mode", 10), p.objects("direction", 98)
	for _, s := range satellites {
		p.init.add("pointing", s, p.pick(directions))
		p.init.add("power_avail", s)
	}
	for i, instrument := range p.shuffled(instruments) {
		p.init.add("calibration_target", instrument, p.pick(directions))
		p.init.add("on_board", instrument, satellites[i%len(satellites)])
	}
	for _, mode := range modes {
		for _, instrument := range p.some(instruments, 0.52) {
			p.init.add("supports", instrument, mode)
		}
		for _, direction := range p.some(directions, 0.55) {
			p.goal.add("have_image", direction, mode)
		}
	}
	for _, s := range p.some(satellites, 0.47) {
		p.goal.add("pointing", s, p.pick(directions))
	}
}

func spanner(p *problem) {
	man, path := p.fixed("man", 1)[0], p.fixed("location", times(99, p.factor)+2)
	p.init.add("at", man, path[0])
	for _, tool := range p.objects("spanner", 487) {
		p.init.add("at", tool, p.pick(path[1:len(path)-1]))
		p.init.add("usable", tool)
	}
	for _, nut := range p.objects("nut", 244) {
		p.init.add("at", nut, path[len(path)-1])
		p.init.add("loose", nut)
		p.goal.add("tightened", nut)
	}
	for i, place := range path[1:] {
		p.init.add("link", path[i], place)
	}
}

func transport(p *problem) {
	vehicles, packages, places, sizes := p.objects("vehicle", 50), p.objects("package", 194), p.objects("location", 99), p.fixed("size", 11)
	for i, size := range sizes[1:] {
		p.init.add("capacity-predecessor", sizes[i], size)
	}
	for _, vehicle := range vehicles {
		p.init.add("capacity", vehicle, p.pick(sizes[1:]))
		p.init.add("at", vehicle, p.pick(places))
	}
	deliveries(p, packages, places)
	p.network(places, 0.19, func(a, b string, _ bool) {
		p.init.add("road", a, b)
		p.init.add("road", b, a)
	})
}

func gridVisitAll(p *problem) {
	side := times(94, math.Sqrt(p.factor))
	places := p.fixed("place", side*side)
	start := p.pick(places)
	p.init.add("at-robot", start)
	p.init.add("visited", start)
	for i, place := range places {
		if i >= side {
			p.init.add("connected", place, places[i-side])
			p.init.add("connected", places[i-side], place)
		}
		if i%side > 0 {
			p.init.add("connected", place, places[i-1])
			p.init.add("connected", places[i-1], place)
		}
	}
	for _, place := range p.some(places, 0.75) {
		p.goal.add("visited", place)
	}
}
