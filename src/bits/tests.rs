use super::*;

fn agrees_bit_by_bit(lanes: impl Lanes) {
    let mut random = fastrand::Rng::with_seed(1);
    let memory: Vec<u64> = (0..12).map(|_| random.u64(..) & random.u64(..) >> random.u32(..64)).collect();
    let expect = |test: &dyn Fn(usize) -> bool| (0..BLOCK_BITS).filter(|&i| test(i)).collect::<Vec<_>>();
    let first = lanes.window(&memory, 0);
    for at in 0..BLOCK_BITS {
        let window = lanes.window(&memory, at + 77);
        assert_eq!(window.ones().collect::<Vec<_>>(), expect(&|i| bit(&memory, at + 77 + i)));
        assert_eq!(first.rotate(at).ones().collect::<Vec<_>>(), expect(&|i| bit(&memory, (i + 256 - at) % 256)));
        assert_eq!(lanes.single(at).ones().collect::<Vec<_>>(), [at]);
        assert_eq!(lanes.upwards(at).ones().collect::<Vec<_>>(), expect(&|i| i >= at));
        assert_eq!(first.meets(lanes.single(at)), bit(&memory, at));
        assert_eq!(first.without(window).chunk(), ((first | window) ^ window).chunk());
    }
}

#[test]
fn each_kind_of_lanes_agrees_with_single_bits() {
    agrees_bit_by_bit(Portable);
    #[cfg(target_arch = "x86_64")]
    Avx2::detect().into_iter().for_each(agrees_bit_by_bit);
}
