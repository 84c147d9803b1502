#!/usr/bin/env bash
# Records docs/images/tuning.gif from the window, in real time: a click into the demo MRI's ventricles, and a
# drag of the upper threshold. Run it on a quiet machine.
set -euo pipefail
cd "$(dirname "$0")/.."

./run build
scripts/install.sh bench
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -r "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch

mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 1280x752x24 -fbdir "$scratch" 3>"$scratch/display" 2>/dev/null &
read -r number <"$scratch/display"
export DISPLAY=:$number
build/bin/isofront /usr/share/mricron/templates/ch2.nii.gz &
xdotool search --sync --onlyvisible --class isofront windowmove 0 0 windowfocus

# glide X0 Y0 X1 Y1 STEPS
glide() {
  for ((step = 1; step <= $5; ++step)); do
    xdotool mousemove $(($1 + ($3 - $1) * step / $5)) $(($2 + ($4 - $2) * step / $5)) sleep 0.1
  done
}

record() {
  while [[ ! -e $scratch/done ]]; do
    cp "$scratch/Xvfb_screen0" "$scratch/$(date +%s%2N).xwd"
    sleep 0.12
  done
}

# Choose the threshold model and its values, zoom in, and solve once, so that the kernels are built.
xdotool sleep 3 mousemove 1120 83 click 1 sleep 0.5 key Down Return sleep 0.5
xdotool mousemove 1230 223 click 1 key ctrl+a 5 Return mousemove 1230 269 click 1 key ctrl+a 4 2 Return
xdotool key ctrl+plus ctrl+plus mousemove 267 197 click 1 mousemove 275 520 click --repeat 5 4 sleep 30
xdotool key shift+Delete mousemove 330 250 sleep 1

record &
recorder=$!
glide 330 250 267 197 5
xdotool click 1 sleep 0.9
glide 267 197 1035 289 5
xdotool sleep 0.3 mousedown 1
glide 1035 289 1055 289 20
xdotool sleep 1.2
glide 1055 289 1036 289 9
xdotool sleep 0.3
glide 1036 289 1052 289 8
xdotool mouseup 1 sleep 1.5
touch "$scratch/done"
wait "$recorder"

# A frame is named by its time in hundredths of a second, and shows until the next one's.
mapfile -t times < <(basename --suffix .xwd "$scratch"/*.xwd)
frames=()
for ((frame = 1; frame < ${#times[@]}; ++frame)); do
  frames+=(-delay $((times[frame] - times[frame - 1])) "$scratch/${times[frame - 1]}.xwd[1280x720+0+0]")
done
convert "$scratch/${times[-1]}.xwd" +dither -colors 128 -unique-colors "$scratch/colours.png"
convert "${frames[@]}" +repage +dither -remap "$scratch/colours.png" -layers Optimize docs/images/tuning.gif
