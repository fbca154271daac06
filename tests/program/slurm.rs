//! What the Slurm script refuses, with a stand-in for `sbatch`. `.ci/slurm` runs it on a real one.

use crate::sandbox::{Run, Sandbox, in_repository};

fn submit(sandbox: &Sandbox, arguments: &str) -> Run {
    let script = in_repository("docs/submit-slurm.sh");
    let sbatch = "sbatch() { echo \"$*\" >> submitted; echo 7; }; export -f sbatch";
    sandbox.shell(&format!("{sbatch}; '{}' {arguments}", script.display()))
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs bash and GNU tools")]
fn a_folder_takes_one_study() {
    let sandbox = Sandbox::new();
    submit(&sandbox, "4 study --tours 1e5 --seed 42 -q").ends(0, "array job 7");
    for other in
        ["4 study --tours 2e5 --seed 42", "4 study --tours 1e5 --seed 7", "5 study --tours 1e5 --seed 42"]
    {
        submit(&sandbox, other).ends(2, "holds another study");
    }
    assert_eq!(sandbox.read("submitted").lines().count(), 2);
    submit(&sandbox, "4 study --seed 0x2a -n 100000 --kernel scalar").ends(0, "array job 7");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs bash and GNU tools")]
fn a_folder_with_no_record_is_known_by_its_parts() {
    let sandbox = Sandbox::new();
    sandbox.output("--seed 1 --shard 2/4 --json part-2.json");
    submit(&sandbox, "4 . --seed 2").ends(2, "holds another study");
    submit(&sandbox, "3 . --seed 1").ends(2, "holds another study");
    submit(&sandbox, "4 . --seed 1").ends(0, "array job 7");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs bash and GNU tools")]
fn options_that_would_fail_every_task_are_refused_first() {
    let sandbox = Sandbox::new();
    for option in ["-j 2", "-j2", "--threads=2", "--checkpoint c.json", "-o r.txt", "--json r.json"] {
        submit(&sandbox, &format!("4 study --seed 1 {option}")).ends(2, "is not for this script");
    }
    submit(&sandbox, "4 study --tours 10").ends(2, "needs --seed");
    assert!(sandbox.files().is_empty());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs bash and GNU tools")]
fn tasks_get_the_board_of_a_drawing_and_not_its_path() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.txt", "xxxx\nx..x\nxxxx");
    submit(&sandbox, "2 study --shape ring.txt --squares x --seed 1").ends(0, "array job 7");
    assert!(sandbox.read("submitted").contains(" 2 --board 3x4 --holes b2,c2 --seed 1\n"));
}
